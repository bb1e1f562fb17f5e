export const en = {
  languageName: 'English',
  title: 'Search the regulations from your AI assistant',
  lede: 'Connect once. Your assistant can then ask the regulation library, and cite the passages behind each answer.',

  connectTitle: 'Connect a client',
  download: 'Download {file}',
  copy: 'Copy',
  copied: 'Copied',
  copyFailed: 'Could not copy',
  client: 'Client',
  address: 'The address, for any other MCP client',
  addressAlone: 'Most clients need only this URL. You then sign in through the browser.',
  'or.bridge': 'Or connect through the bridge, which needs Node.js',
  'or.direct': 'Or paste a token into the client',
  getExtension: 'Get the extension. It already knows the address of this service.',
  installExtension: 'In Claude Desktop, open Settings → Extensions, drag the file in, and choose Install.',
  turnOnExtension: 'Leave the username and password empty, and turn the extension on.',
  fillPassword: 'Enter your username and password, and turn the extension on.',
  install: 'Add to {client}',
  'add.vscode': 'Open this link, and choose Install in VS Code.',
  'add.cursor': 'Open this link, and choose Install in Cursor.',
  'add.claude-code': 'Run this in a terminal:',
  'add.cherry-studio':
    "In Cherry Studio's MCP settings, add a server of the type `streamableHttp` with this URL:",
  'byHand.vscode': 'If the link does not open, run `MCP: Add Server`, choose HTTP, and enter this URL:',
  'byHand.cursor': 'If the link does not open, add this to `.cursor/mcp.json` in your home folder:',
  'browser.vscode': 'Let VS Code sign in when it asks. Enter your username and password in the browser.',
  'browser.cursor':
    "In Cursor's MCP settings, connect `ai-regulations`. Enter your username and password in the browser.",
  'browser.claude-code':
    'In Claude Code, type `/mcp` and choose `ai-regulations`. Enter your username and password in the browser.',
  'browser.cherry-studio': 'Turn the server on. Enter your username and password in the browser.',
  getOneFile: 'Save the bridge in a folder where it can stay. It needs Node.js 20.19 or later.',
  runInit: 'Open a terminal in that folder, and run:',
  runLogin: 'Sign in. Your password is not saved; run this again when the sign-in expires.',
  addToken:
    'Open the file that it names. Add this line above the `"command"` of `ai-regulations`, with your token.',
  'start.claude-desktop': 'Quit Claude Desktop from its tray or menu bar icon, and start it again.',
  'start.vscode':
    'In VS Code, run `MCP: List Servers` and start `ai-regulations`. It asks for your username and password once.',
  'start.cursor': 'Restart Cursor, and check in its MCP settings that `ai-regulations` is on.',
  'start.claude-code': 'Start Claude Code. `/mcp` now lists `ai-regulations`.',
  'start.cherry-studio':
    "Import the JSON from step 2 in Cherry Studio's MCP settings, and turn the server on.",
  'paste.vscode': 'In VS Code, run `MCP: Open User Configuration`, and add this to the file.',
  'paste.cursor': 'Add this to `.cursor/mcp.json` in your home folder.',
  'paste.claude-code': "Add this to `.mcp.json` in your project's folder.",
  'paste.cherry-studio': "Import this JSON in Cherry Studio's MCP settings.",
  'token.vscode': 'Start the server, and paste your token when VS Code asks for it.',
  'token.cursor': 'Set the environment variable `MCP_TOKEN` to your token, and restart Cursor.',
  'token.claude-code': 'Set the environment variable `MCP_TOKEN` to your token, and start Claude Code.',
  'token.cherry-studio': 'Replace `PASTE_YOUR_TOKEN_HERE` with your token, and turn the server on.',
  getToken: 'Sign in on this page, and choose Copy token. You will need a new one each time it expires.',
  turnOn: 'Restart the client, and turn `ai-regulations` on if it asks.',

  tryTitle: 'Try a question',
  username: 'Username',
  password: 'Password',
  token: 'Access token',
  signIn: 'Sign in',
  useToken: 'Use token',
  signInHint: 'Use your account for the regulation service. Closing or reloading this page signs you out.',
  unencryptedPassword:
    'This page is not on https, so your password would cross the network unencrypted. Sign in only on a network that you trust.',
  unencryptedToken:
    'This page is not on https, so your token would cross the network unencrypted. Use it only on a network that you trust.',
  signedInAs: 'Signed in as {username}',
  tokenAccepted: 'Token accepted',
  copyToken: 'Copy token',
  signOut: 'Sign out',
  question: 'Question (Chinese or English)',
  example: 'What are the China 6 emission limits?',
  ask: 'Ask',
  asking: 'Searching the library. An answer can take a minute or more.',
  stillAsking: 'The service is still working. The answer will appear here.',
  answered: 'The answer has arrived.',

  edit: 'Edit the answer and check it',
  draft: 'Change the text, and check it against the same sources. Your edits are not saved.',
  check: 'Check',
  changedSinceCheck: 'The result below is not for this text yet.',
  checked: 'Your text has been checked.',
  askAndCheck: 'Fetch the sources and check',
  showCatch: 'Show me: make one figure wrong',
  discardDraft: 'Back to the original answer',

  recordsTitle: 'Your records',
  noRecords: 'None yet. Each answer that you get, here or in your assistant, is kept here.',
  damagedRecord: 'Damaged record',
  olderRecords: 'Show older records',
  tryAgain: 'Try again',
  recorded: 'The original answer is kept as a record, with its sources.',
  downloadExport: 'Download for filing',
  downloadJson: 'Download JSON',
  copyLink: 'Copy link',
  recordTitle: 'Answer records',
  recordLede: 'A record keeps a question, its answer and the passages behind it.',
  recordsNeedSignIn: 'Records belong to users who sign in, and sign-in is turned off on this service.',
  opening: 'Opening the record.',

  requestId: '(request {id})',
  'fault.offline': 'The service cannot be reached. Check your network or VPN, and try again.',
  'fault.not_the_sidecar':
    'Something other than the service answered, perhaps a proxy. Try again, or tell your administrator.',
  'fault.page_error': 'This page ran into an error. Reload it; if that does not help, try a newer browser.',
  'fault.host_not_allowed':
    'The service does not accept this address. Ask your administrator to add it to `MCP_ALLOWED_HOSTS`.',
  'fault.origin_not_allowed':
    'The service does not accept requests from this page. Ask your administrator to add it to `MCP_ALLOWED_ORIGINS`.',
  'fault.invalid_token': 'The token was refused. It may have expired. Sign in again.',
  'fault.signIn.invalid_credentials': 'Wrong username or password.',
  'fault.signIn.invalid_request':
    'The username or the password is blank or too long. Check both, and sign in again.',
  'fault.signIn.too_many_attempts':
    'There were too many failed sign-ins. Wait {minutes} min, then sign in again.',
  'fault.signIn.busy': 'Many people are signing in. Wait a moment, then sign in again.',
  'fault.signIn.backend_unreachable':
    'The regulation service did not answer, so your password was not checked. Sign in again in a minute, or tell your administrator.',
  'fault.signIn.backend_error':
    'The regulation service failed while it checked your password. Sign in again, or tell your administrator.',
  'fault.signIn.login_disabled': 'Signing in with a password has been turned off. Reload this page.',
  'fault.signIn.login_route_not_found':
    'Sign-in is not set up correctly. Ask your administrator to run `doctor`.',
  'fault.signIn.token_not_verified':
    'Your password is right, but sign-in is not set up correctly. Ask your administrator to run `doctor`.',
  'fault.ask.token_refused':
    'The regulation service needs a sign-in, but sign-in is turned off here. Tell your administrator.',
  'fault.check.invalid': 'The text is empty or too long to check. Check one part of it at a time.',
  'fault.check.not_found':
    'The sources of this answer have expired. Try again, and the page first repeats your question to fetch them. If that fails too, copy your text and ask anew.',
  'fault.records.record_not_found':
    'No such record was found. The link may be incomplete, or the record may be deleted or belong to someone else.',
  'fault.records.record_damaged':
    "This record's file is damaged. Ask your administrator to restore it from a backup.",
  'fault.records.records_unavailable':
    'Records cannot be read at the moment. Try again later, or tell your administrator.',
  'fault.records.audit_failed':
    'The audit log cannot be written, so records cannot be opened for now. Tell your administrator.',
  'fault.records.forbidden': 'Your account may not open records. Ask your administrator for access.',
};

export type TextName = keyof typeof en;
