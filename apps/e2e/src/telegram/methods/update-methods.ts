import { isLoopback } from '../../loopback';
import { ApiError, badRequest, tooManyRequests } from '../api-error';
import { Webhook } from '../state/webhook';
import type { World } from '../state/world';
import type { Params } from '../types';
import type { Methods } from './method';

const CONFLICTS = {
  poll: 'terminated by other getUpdates request; make sure that only one bot instance is running',
  webhook:
    "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
};

function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

function removeWebhook(world: World, { drop_pending_updates }: Params): true {
  world.webhook?.stop();
  world.webhook = null;
  if (drop_pending_updates) world.updates.pending.clear();
  return true;
}

/** A loopback address stands in for a public one, since the fake connects to nothing else. */
function checkWebhookUrl(world: World, address: string): void {
  const url = URL.parse(address);
  if (!url) throw badRequest('invalid webhook URL specified');
  if (world.local || isLoopback(address)) return;
  if (url.protocol !== 'https:') throw badRequest('bad webhook: An HTTPS URL must be provided for webhook');
  if (!['', '80', '88', '8443'].includes(url.port)) {
    throw badRequest('bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443');
  }
}

export const updateMethods: Methods = {
  async getUpdates(world, { offset = 0, limit = 100, timeout = 0, allowed_updates }, { gone }) {
    const { updates, changes } = world;
    if (world.webhook) throw new ApiError(409, `Conflict: ${CONFLICTS.webhook}`);
    updates.allowed = allowed_updates ?? updates.allowed;
    const forgotten =
      offset < 0
        ? [...updates.pending].slice(0, offset)
        : [...updates.pending].filter((u) => u.update_id < offset);
    for (const update of forgotten) updates.pending.delete(update);

    const poll = (world.openPoll = {});
    changes.announce();
    const over = new AbortController();
    const timer = setTimeout(() => over.abort(), clamp(timeout, 0, 50) * 1000).unref();
    gone.addEventListener('abort', () => over.abort());
    await changes.untilAborted(() => updates.pending.size > 0 || world.openPoll !== poll, over.signal);
    clearTimeout(timer);
    if (world.openPoll !== poll)
      throw new ApiError(409, `Conflict: ${CONFLICTS[world.webhook ? 'webhook' : 'poll']}`);
    world.openPoll = null;
    return [...updates.pending].slice(0, clamp(limit, 1, 100));
  },

  setWebhook(world, params) {
    const { url, secret_token, max_connections, allowed_updates } = params;
    if (!url) return removeWebhook(world, params);
    if (performance.now() - world.webhookSetAt < 1000) throw tooManyRequests(1);
    checkWebhookUrl(world, url);
    if (!/^[\w-]*$/.test(secret_token ?? '')) throw badRequest('secret token contains unallowed characters');
    if ((secret_token ?? '').length > 256) throw badRequest('secret token is too long');

    removeWebhook(world, params);
    const [usual, most] = world.local ? [100, 100_000] : [40, 100];
    world.updates.allowed = allowed_updates ?? world.updates.allowed;
    world.webhook = new Webhook(world, url, secret_token, clamp(max_connections ?? usual, 1, most));
    world.webhookSetAt = performance.now();
    world.openPoll = null;
    return true;
  },

  deleteWebhook(world, params) {
    return removeWebhook(world, params);
  },

  getWebhookInfo({ webhook, updates }) {
    return {
      url: webhook?.url ?? '',
      has_custom_certificate: false,
      pending_update_count: updates.pending.size,
      max_connections: webhook?.maxConnections,
      last_error_date: webhook?.lastError?.date,
      last_error_message: webhook?.lastError?.message,
      allowed_updates: updates.allowed.length > 0 ? updates.allowed : undefined,
    };
  },
};
