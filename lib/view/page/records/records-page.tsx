import { useRef } from 'preact/hooks';
import { Intro } from '../intro.tsx';
import { useTexts } from '../language.tsx';
import { type Filters, type Place, useTitle } from '../place.tsx';
import { useSession } from '../session/session.ts';
import { SignInForm } from '../session/sign-in-form.tsx';
import { RecordList } from './list.tsx';
import { RecordPage } from './record.tsx';

/** The list, or one record. Each remembers the other, so that a reviewer can work down the list. */
export function RecordsPage({ place }: { place: Exclude<Place, { page: 'setup' }> }) {
  const last = useRef<{ filters: Filters; id?: string }>({ filters: {} }).current;
  if (!useSession().token) return <Gate />;
  if (place.page === 'record') {
    last.id = place.id;
    return <RecordPage key={place.id} id={place.id} list={last.filters} />;
  }
  last.filters = place.filters;
  return <RecordList filters={place.filters} cameFrom={last.id} />;
}

function Gate() {
  const { ready } = useSession();
  useTitle(useTexts().signIn);
  return (
    <main class="gate">
      <Intro title="recordsTitle" lede={ready ? 'recordsNeedSignIn' : 'recordsLede'} />
      {!ready && <SignInForm />}
    </main>
  );
}
