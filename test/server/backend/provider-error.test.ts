import assert from 'node:assert/strict';
import { isProviderError } from '../../../lib/server/backend/provider-error.ts';

const missed = (answers) => answers.filter((answer) => !isProviderError(answer));

describe('isProviderError', () => {
  it("knows the exceptions of the providers' libraries, however long", () => {
    const errors = [
      '**ERROR**: QUOTA_EXCEEDED - plan limit',
      `Error code: 400 - {'error': {'param': 'messages[1].content', 'message': '${'x '.repeat(900)}'}}`,
      'openai.APITimeoutError: Request timed out.',
      'litellm.InternalServerError: AnthropicException - overloaded',
      'Traceback (most recent call last):\n  File "llm.py", line 9\nKeyError: 0',
      'An error occurred (ThrottlingException) when calling the Converse operation',
      "Server error '502 Bad Gateway' for url 'http://llm.example/v1/chat'",
      '401 Client Error: Unauthorized for url: http://llm.example',
      "429 RESOURCE_EXHAUSTED. {'error': {'code': 429}}",
      "HTTPConnectionPool(host='llm.example', port=80): Max retries exceeded",
      '[Errno 111] Connection refused',
      '{"error":{"message":"no such model","type":"invalid_request_error"}}',
      '```json\n{\n  "type": "error", "error": {"type": "overloaded_error"}}\n```',
      "生成失败：Error code: 402 - {'error': {'message': 'pay'}}",
    ];
    assert.deepEqual(missed(errors), []);
  });

  it("knows a service's own words for a failure, in either language", () => {
    const errors = [
      'Error: Connection error.',
      'Error code: 503',
      'Error: insufficient_balance',
      'Exception: CUDA out of memory',
      '[ERROR] model is not loaded',
      'Error code: 401 - Incorrect key',
      'Error 429: Too Many Requests',
      '[ERROR] model "qwen3" not found, try pulling it first',
      '[LLM Error] upstream closed',
      '⚠️ **Error:** rate_limit_exceeded',
      'API Error: 529 upstream',
      'Error generating response: boom',
      'Error calling LLM: boom',
      'LLM call failed: boom',
      'Request failed with status code 500',
      'Sorry, an error occurred while processing your question.',
      'Failed to generate an answer.',
      'LLM调用失败: 502',
      '调用大模型时发生错误：boom',
      '抱歉，生成回答时出错，请稍后重试。',
      '错误：请求超时',
      '调用失败，状态码 502',
      'ERROR: INVALID_REQUEST - boom',
      '【系统异常】请稍后再试',
    ];
    assert.deepEqual(missed(errors), []);
  });

  it("knows the providers' stock messages", () => {
    const errors = [
      'Request timed out.',
      ' 502 Bad Gateway\n',
      'Rate limit reached for some-model in organization org-1 on tokens per min. Visit the console.',
      'You exceeded your current quota, please check your plan.',
      "This model's maximum context length is 8192 tokens. However, you requested 9000.",
      'Insufficient Balance',
      '服务器繁忙，请稍后再试。',
      '请求过于频繁',
    ];
    assert.deepEqual(missed(errors), []);
  });

  it('knows a bare stock message even if a source happens to hold its words', () => {
    const sources = [{ text: '请求超时，请重试三次。账户余额不足，请提示用户。' }];
    assert.deepEqual(
      ['请求超时', '账户余额不足，请充值。', '请求超时，请重试三次，仍无应答的，终端应记录故障。'].map(
        (answer) => isProviderError(answer, sources),
      ),
      [true, true, false],
    );
  });

  it("knows an API's or a gateway's error body, but not a fault code that is given as JSON", () => {
    const answers = [
      '{"code":"Throttling","message":"Requests rate limit exceeded"}',
      '{"detail":"Bad Gateway"}',
      '<html>\n<head><title>504 Gateway Time-out</title></head></html>',
      '[ERROR] no healthy upstream',
      '{"code":"P0171","message":"System too lean"}',
    ];
    assert.deepEqual(
      answers.map((answer) => isProviderError(answer)),
      [true, true, true, true, false],
    );
  });

  it('passes an answer about errors, and a refusal', () => {
    const answers = [
      'Error code U0100 means that the engine module is silent.',
      'Error: the speedometer may read up to 10% high, and never low.',
      '**Error** of the scale shall stay within 2%.',
      'Error 429: the terminal shall wait before it reports again [2].',
      'Exception: trailers under 750 kg need no service brake.',
      'Connection error handling is set out in Annex 3.',
      'Overloaded trucks must be unloaded before they drive on.',
      'Overloaded, a truck may not enter the motorway.',
      'Failed to recall, a maker may be fined.',
      'The gateway answers "Error code: 429 - {…}" when it is flooded.',
      '错误。记录应保存十年，而不是八年。',
      '登入失败：终端应在请求超时后重发[1]。',
      '鉴权失败，请求超时后终端应重发。',
      '请求超时后，车载终端应重新发送。',
      '系统异常时，应点亮警告灯，并提示稍后重试。',
      '抱歉，资料中没有找到相关规定。',
      'Sorry, I could not find this in the documents. Please try again with other words.',
      '',
    ];
    assert.deepEqual(
      answers.filter((answer) => isProviderError(answer)),
      [],
    );
  });
});
