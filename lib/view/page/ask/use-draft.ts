import { useMemo, useState } from 'preact/hooks';
import { Fault } from '../request.ts';
import { checkDraft, type Checked, readWhole, search, type Search, type Searched } from '../tools.ts';
import { useEditGuard } from '../unsaved.ts';
import { useTask, type Work } from '../use-task.ts';
import { withWrongFigure } from './wrong-figure.ts';

export type Draft = ReturnType<typeof useDraft>;

/** The user's own text, which starts as the answer and is checked against the same sources. */
export function useDraft(asked: Search | undefined, found: Searched | undefined) {
  const { waiting, fault, run, cancel } = useTask();
  /** Undefined while the editor is closed. */
  const [original, setOriginal] = useState<string>();
  const [text, setText] = useState('');
  const [title, setTitle] = useState('');
  const [checked, setChecked] = useState<Checked>();
  const [saved, setSaved] = useState<{ id: string; text: string; title: string }>();
  const expired = fault?.outcome === 'not_found';
  const example = useMemo(
    () => original && withWrongFigure(original, found?.display?.statements),
    [original],
  );
  useEditGuard(original !== undefined && ![original, example, saved?.text].includes(text));

  /** Without records, sources are kept for a while only. The same passages, found again, have the same URIs. */
  const withSources = (work: Work) =>
    run(async (call) => {
      if (expired && asked) await search(asked, call);
      await work(call);
    });

  const open = () =>
    withSources(async (call) => {
      const { answer = found?.result.answer ?? '', answer_uri } = found?.display ?? {};
      const whole = answer_uri ? await readWhole(answer_uri, call) : answer;
      setOriginal(whole);
      setText(whole);
    });

  const check = (draft: string, saveAs?: string) =>
    withSources(async (call) => {
      const next = await checkDraft(draft, found?.result.sources ?? [], saveAs, call);
      setChecked(next);
      if (saveAs === undefined) return;
      if (!next.result.record_id) throw new Fault('not_recorded');
      setSaved({ id: next.result.record_id, text: draft, title: saveAs });
    });

  function close() {
    cancel();
    setOriginal(undefined);
    setTitle('');
    setChecked(undefined);
    setSaved(undefined);
  }

  /** Only while the record holds what the editor shows, so that nobody files an older text for this one. */
  const recordId = saved?.text === text && saved.title === title ? saved.id : undefined;
  return {
    original,
    text,
    setText,
    title,
    setTitle,
    example,
    checked,
    recordId,
    waiting,
    fault,
    expired,
    open,
    check,
    close,
  };
}
