import { useState } from 'preact/hooks';
import { Account } from './account.tsx';
import { Answer } from './answer.tsx';
import { Panel } from './panel.tsx';
import { QuestionForm } from './question-form.tsx';
import { RecordList } from './record-list.tsx';
import { RecordPanel } from './record-panel.tsx';
import { useSession } from './session.ts';
import { config } from './site.ts';

/** `turn` tells a question from the same one asked again. */
type Shown = { question: string; turn: number } | { recordId: string };

/** All of the setup page that belongs to one user: the sign-in, the question, the records, and what is open. */
export function Workspace() {
  const { token } = useSession();
  const [shown, setShown] = useState<Shown>();
  const [turns, setTurns] = useState(0);
  const [newestRecordId, setNewestRecordId] = useState<string>();
  const recordId = shown && 'recordId' in shown ? shown.recordId : undefined;

  function ask(question: string) {
    setShown({ question, turn: turns });
    setTurns(turns + 1);
  }

  return (
    <>
      <Panel title="tryTitle" place="try">
        <Account offerToken />
        <QuestionForm onAsk={ask} />
      </Panel>
      {config.records && token && (
        <RecordList key={newestRecordId} openId={recordId} onOpen={(id) => setShown({ recordId: id })} />
      )}
      {shown && 'question' in shown && (
        <Answer key={shown.turn} question={shown.question} onRecorded={setNewestRecordId} />
      )}
      {recordId && token && <RecordPanel key={recordId} id={recordId} />}
    </>
  );
}
