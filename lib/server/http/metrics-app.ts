import Router from '@koa/router';
import Koa from 'koa';
import type { Log } from '../telemetry/log.ts';
import type { Prometheus } from '../telemetry/prometheus.ts';
import type { State } from './context.ts';
import { identifyRequest } from './identify-request.ts';
import { notFound, sendErrors } from './send-errors.ts';

/** On a port of its own, so that a proxy in front of the sidecar does not publish it. */
export function createMetricsApp(registry: Prometheus['registry'], log: Log): Koa<State> {
  const routes = new Router<State>().get('/metrics', async (ctx) => {
    ctx.set('Content-Type', registry.contentType);
    ctx.body = await registry.metrics();
  });
  const app = new Koa<State>();
  app.silent = true;
  app.use(identifyRequest()).use(sendErrors(log)).use(routes.routes()).use(notFound());
  return app;
}
