import { useState } from 'preact/hooks';
import { CopyButton } from './copy.tsx';
import { type Client, CLIENTS, guide, type Step } from './guides.ts';
import { Text, textsIn, useLanguage } from './language.tsx';
import { Panel } from './panel.tsx';
import { address, config, publicAddress } from './site.ts';

/** The client picker, and the steps for the client that is picked. */
export function Connect() {
  const [client, setClient] = useState<Client>('claude-desktop');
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
      <div class="clients" role="radiogroup" aria-label={textsIn(useLanguage()).client}>
        {(Object.keys(CLIENTS) as Client[]).map((id) => (
          <label key={id}>
            <input type="radio" name="client" checked={id === client} onChange={() => setClient(id)} />
            <span>{CLIENTS[id]}</span>
          </label>
        ))}
      </div>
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

function Steps({ client, steps }: { client: Client; steps: Step[] }) {
  return (
    <ol class="steps">
      {steps.map(({ text, snippet, download, install }) => (
        <li key={text}>
          <p>
            <Text name={text} />
          </p>
          {download && (
            <a class="button" href={address(`downloads/${download}`)}>
              <Text name="download" values={{ file: download }} />
            </a>
          )}
          {install && (
            <>
              <a class="button" href={install}>
                <Text name="install" values={{ client: CLIENTS[client] }} />
              </a>
              <p class="hint">
                <Text name={client === 'cursor' ? 'byHand.cursor' : 'byHand.vscode'} />
              </p>
            </>
          )}
          {snippet && <Snippet text={snippet} />}
        </li>
      ))}
    </ol>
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
