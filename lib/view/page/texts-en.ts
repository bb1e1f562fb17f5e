export const en = {
  languageName: 'English',
  title: 'Search the regulations from your AI assistant',
  lede: 'Connect once. Your assistant can then ask the regulation library, and cite the passages behind each answer.',
  setupTitle: 'Connect and ask',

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
  closeAndRunInit:
    'Close Claude Code, so that it does not overwrite the change. Then open a terminal in that folder, and run:',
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
  'merge.mcpServers':
    'If the file already has `mcpServers`, add only the `ai-regulations` entry inside it, with a comma between entries.',
  'merge.servers':
    'If the file already has `servers`, add only the `ai-regulations` entry inside it, with a comma between entries.',
  'merge.inputs':
    'If the file already has `servers` or `inputs`, add only our entry inside each, with a comma between entries.',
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
  signInHint: 'Use your account for the regulation service. You stay signed in only in this tab.',
  unencryptedPassword:
    'This page is not on https, so your password would cross the network unencrypted. Sign in only on a network that you trust.',
  unencryptedToken:
    'This page is not on https, so your token would cross the network unencrypted. Use it only on a network that you trust.',
  signedInAs: 'Signed in as {username}',
  tokenAccepted: 'Token accepted',
  tokenFor: 'Does your client ask for a token?',
  copyToken: 'Copy token',
  signOut: 'Sign out',
  question: 'Question (Chinese or English)',
  example: 'What are the China 6 emission limits?',
  ask: 'Ask',
  findPassages: 'Find passages only',
  findPassagesHint:
    'Finding passages is quick. It gives the words of the regulations, and no written answer.',
  finding: 'Searching the library.',
  asking: 'Searching the library. An answer can take a minute or more.',
  stillAsking: 'The service is still working. The answer will appear here.',
  answered: 'The answer has arrived.',

  edit: 'Edit the answer and check it',
  write: 'Check a text against these passages',
  draft: 'Change the text, or paste your own from Word or Excel. It is checked against the same sources.',
  check: 'Check',
  changedSinceCheck: 'The result below is not for this text yet.',
  checked: 'Your text has been checked.',
  askAndCheck: 'Fetch the sources and check',
  showCatch: 'Show me: make one figure wrong',
  discardDraft: 'Back to the original answer',
  closeDraft: 'Close the editor',
  dropEdit: 'Your text is not saved, and will be lost. Go on?',
  draftTitle: 'To keep this text as a record, give it a title',
  save: 'Check and save',
  saved: 'Your text is saved, with its sources.',

  recordsTitle: 'Records',
  recordsLede: 'A record keeps an answer or a draft, with the passages behind it.',
  words: 'Question, title or regulation',
  wordsExample: 'Such as GB 7258',
  verdict: 'Verdict',
  kind: 'Kind',
  any: 'Any',
  'kind.answer': 'Answer',
  'kind.draft': 'Draft',
  'kind.passages': 'Passages',
  whose: 'Whose',
  mine: 'Mine',
  everyones: 'All users',
  onlyUser: 'Only this user',
  nameOrId: 'Name or id',
  search: 'Search',
  searching: 'Looking through the records.',
  incomplete: 'This list may lack some records, since not all of them could be searched yet.',
  noMatches: 'No record matches. Try other words, or fewer filters.',
  noOwnRecords: 'Nothing was found among your own records. To see those of the team, set Whose to All users.',
  noRecords:
    'None yet. Each answer that you get, here or in your assistant, and each draft that you save is kept here.',
  damagedRecord: 'Damaged record',
  olderRecords: 'Older records',
  newestRecords: 'Back to the newest',
  backToList: '← Back to the list',
  tryAgain: 'Try again',
  recorded: 'This result is kept, with its sources.',
  openRecord: 'Open the record',
  'download.xlsx': 'Download Excel',
  'download.html': 'Download for filing',
  'download.json': 'Download JSON',
  copyLink: 'Copy link',
  recordsNeedSignIn: 'Records belong to users who sign in, and sign-in is turned off on this service.',
  opening: 'Opening the record.',

  checkAgain: 'Check again',
  checkAgainHint: 'Searches the library again, and shows which of these passages have changed.',
  checkingAgain: 'Searching the library again: question {n} of {total}.',
  checkedAgain: 'The comparison is ready.',
  side: 'Which passages to show',
  'side.now': 'Against the library today',
  'side.recorded': 'As recorded',
  worse: 'Statements that got worse: {count}',
  affected: 'Statements to read again, since their passage changed: {count}',
  before: 'Before',
  now: 'Now',
  'because.changed': 'Its passage changed.',
  'because.not_in_force': 'Its passage is no longer in force.',
  'because.not_returned': 'Its passage did not come back.',
  'state.not_in_force': 'Passages no longer in force: {count}',
  'state.changed': 'Passages whose words changed: {count}',
  'state.not_returned': 'Passages that did not come back: {count}',
  'state.same': 'Passages with the same words: {count}',
  'about.not_in_force': 'The library now says so. Check which version applies.',
  'about.not_returned':
    'The search did not return these, or not whole. That is no proof of a repeal, and no proof that they still stand. Look them up.',
  'about.same': 'Only this library was searched. An amendment that it does not hold cannot show here.',

  requestId: '(request {id})',
  wait: 'Wait {minutes} min, then try again.',
  'fault.offline': 'The service cannot be reached. Check your network or VPN, and try again.',
  'fault.not_the_sidecar':
    'Something other than the service answered, perhaps a proxy. Try again, or tell your administrator.',
  'fault.page_error': 'This page ran into an error. Reload it; if that does not help, try a newer browser.',
  'fault.host_not_allowed':
    'The service does not accept this address. Ask your administrator to add it to `MCP_ALLOWED_HOSTS`.',
  'fault.origin_not_allowed':
    'The service does not accept requests from this page. Ask your administrator to add it to `MCP_ALLOWED_ORIGINS`.',
  'fault.invalid_token': 'The token was refused. It may have expired. Sign in again.',
  'fault.expired': 'Your sign-in has expired. Sign in again to go on.',
  'fault.download': 'The file could not be downloaded. Try again, or tell your administrator.',
  'fault.signIn.invalid_credentials': 'Wrong username or password.',
  'fault.signIn.account_refused':
    'The regulation service refuses this account. It may be disabled or locked; ask your administrator.',
  'fault.signIn.backend_timeout':
    'The regulation service did not answer in time, so your password was not checked. Sign in again, or tell your administrator.',
  'fault.signIn.clock_wrong':
    'Your password is right, but the clocks of two servers differ. Tell your administrator.',
  'fault.signIn.invalid_request':
    'The username or the password is blank or too long. Check both, and sign in again.',
  'fault.signIn.too_many_attempts': 'There were too many sign-ins.',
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
  'fault.check.not_recorded':
    'Your text was checked, but could not be saved. Try again, or copy it and tell your administrator.',
  'fault.again.not_recorded':
    'The new search could not be recorded, so nothing was compared. Tell your administrator.',
  'fault.again.not_newer':
    'The service gave an answer that it had kept, and no new one. Try again in a few minutes.',
  'fault.check.not_found':
    'The sources of this answer have expired. Try again, and the page first repeats your question to fetch them. If that fails too, copy your text and ask anew.',
  'fault.record_not_found':
    'No such record was found. The link may be incomplete, or the record may be deleted or belong to someone else.',
  'fault.record_damaged':
    "This record's file is damaged. Ask your administrator to restore it from a backup.",
  'fault.records_unavailable':
    'Records cannot be read at the moment. Try again later, or tell your administrator.',
  'fault.records.audit_failed':
    'The audit log cannot be written, so records cannot be opened for now. Tell your administrator.',
  'fault.records.invalid_request': 'A filter is too long or not known. Change it, and search again.',
  'fault.records.forbidden': 'Your account may not open these records. Ask your administrator for access.',
};

export type TextName = keyof typeof en;
