// Runs in the browser: a chat that shows the card, made of the official host bridge.
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';

// What MCP Apps tells a host to enforce on a resource that asks for nothing more.
const POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; media-src 'self' data:; connect-src 'none'";

const chat: any = window;
chat.links = [];

chat.showCard = async ({ html, capabilities, hostContext }) => {
  const frame = document.createElement('iframe');
  frame.sandbox.add('allow-scripts');
  frame.style.cssText = 'display: block; width: 100%; border: 0';
  await chat.bridge?.close();
  document.body.replaceChildren(frame);

  const bridge = new AppBridge(null, { name: 'test chat', version: '1' }, capabilities, { hostContext });
  bridge.oncalltool = (params) => chat.callTool(params);
  bridge.onopenlink = async ({ url }) => (chat.links.push(url), {});
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html.replace(
    '<head>',
    `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
  );
  await initialized;
  chat.bridge = bridge;
};
