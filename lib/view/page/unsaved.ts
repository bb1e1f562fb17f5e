// The one guard on the user's edit: whatever would drop it asks first.
import { useLayoutEffect } from 'preact/hooks';
import { useTexts } from './language.tsx';

let question: string | undefined;

export const mayDropEdit = (): boolean => question === undefined || confirm(question);

export function useEditGuard(unsaved: boolean): void {
  const { dropEdit } = useTexts();
  useLayoutEffect(() => {
    if (!unsaved) return undefined;
    const ask = (event: Event) => event.preventDefault();
    question = dropEdit;
    addEventListener('beforeunload', ask);
    return () => {
      question = undefined;
      removeEventListener('beforeunload', ask);
    };
  }, [unsaved, dropEdit]);
}
