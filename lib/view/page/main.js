import { showAsk } from './ask.js';
import { showConnect } from './connect.js';
import { byId } from './dom.js';
import { showLanguage } from './language.js';

const { signIn } = document.documentElement.dataset;
// Only the browser knows the address by which users reach the sidecar: a proxy may stand between.
const url = new URL('mcp/', location.origin + location.pathname).href;

showLanguage(byId('language'));
showConnect(url, signIn);
showAsk(signIn);
byId('not-started').remove();
document.querySelector('main').hidden = false;
