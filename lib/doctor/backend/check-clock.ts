import type { BackendResponse } from '../../server/backend/connection.ts';
import { CLOCK_SKEW_S } from '../../server/auth/verify-token.ts';
import { type Finding, verdicts } from '../finding.ts';

const { pass, warn, fail, skip } = verdicts('clock');

const NOTICEABLE_S = 10;

export function checkClock({ headers }: BackendResponse, arrivedAt: number): Finding {
  const ahead = Math.trunc((Date.parse(String(headers.date)) - arrivedAt) / 1000);
  if (Number.isNaN(ahead)) return skip('The backend sends no Date header to compare clocks with.');
  const skew = Math.abs(ahead);
  if (skew <= NOTICEABLE_S) return pass(`The two clocks agree to within ${NOTICEABLE_S} s.`);
  return (skew > CLOCK_SKEW_S ? fail : warn)(
    `The backend's clock is ${skew} s ${ahead > 0 ? 'ahead of' : 'behind'} this machine's. Beyond ${CLOCK_SKEW_S} s, the two disagree on when a token is valid.`,
    'Synchronise both machines with NTP.',
  );
}
