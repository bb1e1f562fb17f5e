import { Answer } from './ask/answer.tsx';
import { QuestionForm } from './ask/question-form.tsx';
import type { Asking } from './ask/use-asking.ts';
import { Connect } from './connect/connect.tsx';
import { CopyButton } from './copy.tsx';
import { Intro } from './intro.tsx';
import { Text, useTexts } from './language.tsx';
import { Panel } from './panel.tsx';
import { useTitle } from './place.tsx';
import { useSession } from './session/session.ts';
import { SignInForm } from './session/sign-in-form.tsx';

export function SetupPage({ asking }: { asking: Asking }) {
  const { ready, token } = useSession();
  useTitle(useTexts().setupTitle);
  return (
    <main class="setup">
      <Intro title="title" lede="lede" />
      <Connect />
      <Panel title="tryTitle" place="try">
        {!ready && <SignInForm />}
        <QuestionForm asking={asking} />
        {token && (
          <p class="token">
            <Text name="tokenFor" />
            <CopyButton name="copyToken" text={token} />
          </p>
        )}
      </Panel>
      {ready && asking.asked && <Answer asking={asking} asked={asking.asked} />}
    </main>
  );
}
