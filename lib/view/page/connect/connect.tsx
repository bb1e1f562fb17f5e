import { useState } from 'preact/hooks';
import { CLIENT_NAMES, type ClientId } from '../../../contract/client-entry.ts';
import { Choice } from '../choice.tsx';
import { CopyButton } from '../copy.tsx';
import { useDownload } from '../download.ts';
import { FaultNote } from '../fault-note.tsx';
import { Text } from '../language.tsx';
import { Panel } from '../panel.tsx';
import { address, config, publicAddress } from '../site.ts';
import { guide, type Step } from './guides.ts';

/** The client picker, and the steps for the client that is picked. */
export function Connect() {
  const [client, setClient] = useState<ClientId>('claude-desktop');
  const url = publicAddress('mcp/');
  const ways = guide(client, url, config);
  const endpoint = (
    <div class="endpoint">
      <p>
        <Text name={config.oauth ? 'addressAlone' : 'address'} />
      </p>
      <Snippet text={url} />
    </div>
  );
  return (
    <Panel title="connectTitle" place="connect">
      {config.oauth && endpoint}
      <Choice label="client" options={CLIENT_NAMES} value={client} onChoose={setClient} />
      <div key={client}>
        {ways.map(({ way, steps }, i) =>
          i === 0 ? (
            <Steps key={way} client={client} steps={steps} />
          ) : (
            <details key={way} class="other-way">
              <summary>
                <Text name={way === 'direct' ? 'or.direct' : 'or.bridge'} />
              </summary>
              <Steps client={client} steps={steps} />
            </details>
          ),
        )}
      </div>
      {!config.oauth && endpoint}
    </Panel>
  );
}

function Steps({ client, steps }: { client: ClientId; steps: Step[] }) {
  return (
    <ol class="steps">
      {steps.map(({ text, snippet, hint, download, install }) => (
        <li key={text}>
          <p>
            <Text name={text} />
          </p>
          {download && <Download file={download} />}
          {install && (
            <>
              <a class="button" href={install}>
                <Text name="install" values={{ client: CLIENT_NAMES[client] }} />
              </a>
              <p class="hint">
                <Text name={client === 'cursor' ? 'byHand.cursor' : 'byHand.vscode'} />
              </p>
            </>
          )}
          {snippet && <Snippet text={snippet} />}
          {hint && (
            <p class="hint">
              <Text name={hint} />
            </p>
          )}
        </li>
      ))}
    </ol>
  );
}

/** A link, so that its address can be copied. Following it would put a refusal in place of the page. */
function Download({ file }: { file: string }) {
  const { waiting, fault, save } = useDownload();
  const path = `downloads/${file}`;
  return (
    <>
      <a class="button" href={address(path)} aria-busy={waiting} onClick={save(path, file)}>
        <Text name="download" values={{ file }} />
      </a>
      <FaultNote fault={fault} during="download" />
    </>
  );
}

function Snippet({ text }: { text: string }) {
  return (
    <div class="snippet">
      {text.includes('\n') ? (
        <pre class="config" tabIndex={0}>
          {text}
        </pre>
      ) : (
        // A command may break between words, but a flag or a file name that breaks at its hyphen reads as two.
        <pre>{text.split(/( )/).map((word) => (word === ' ' ? word : <span>{word}</span>))}</pre>
      )}
      <CopyButton name="copy" text={text} />
    </div>
  );
}
