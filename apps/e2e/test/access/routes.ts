import type { Target } from './cast';

export interface RouteRow {
  level: 'open' | 'reader' | 'admin';
  /** For those whom the level lets in; 200 unless given. */
  status?: number;
  /** What follows the path. */
  query?: string;
  body?: (target: Target) => object;
  /** It is about one book, author, series or tag, so outside the caller's scope it answers with this. */
  outOfScope?: number;
  /** Its answer names the barred book, or what that belongs to, for anyone whose scope allows. */
  reveals?: boolean;
}

const open = (row: Partial<RouteRow> = {}): RouteRow => ({ level: 'open', ...row });
const reader = (row: Partial<RouteRow> = {}): RouteRow => ({ level: 'reader', ...row });
const admin = (row: Partial<RouteRow> = {}): RouteRow => ({ level: 'admin', ...row });
const list = (row: Partial<RouteRow> = {}) => reader({ reveals: true, ...row });
const one = (row: Partial<RouteRow> = {}) => reader({ outOfScope: 404, ...row });

/**
 * Every HTTP route and who may call it. Parameters are named for what the test puts there: see `Target`,
 * `somebody` is a bystander's id, and `list` a shared list.
 * `none` names nothing, so a caller who gets past the guard meets a 404.
 */
export const ROUTES: Record<string, RouteRow> = {
  'GET /healthz': open(),
  'POST /webhook': open({ status: 401, body: () => ({ update_id: 1 }) }),

  'POST /api/sessions': open({ status: 401, body: () => ({ code: 'made-up' }) }),
  'DELETE /api/sessions': reader({ status: 204 }),
  'DELETE /api/sessions/current': reader({ status: 204 }),
  'GET /api/me': reader(),
  'PATCH /api/me': reader({ body: () => ({ preferredFormat: 'epub' }) }),
  'POST /api/me/opds-password': reader({ status: 201 }),
  'DELETE /api/me/opds-password': reader({ status: 204 }),
  'POST /api/me/pairings': reader({ status: 201 }),
  'DELETE /api/me/pairings': reader({ status: 204 }),
  'GET /api/me/mail': reader(),
  'PUT /api/me/mail': reader({ status: 409, body: () => ({ address: 'name@kindle.com' }) }),
  'DELETE /api/me/mail': reader(),
  'POST /api/mailings': one({ status: 409, body: ({ book }) => ({ bookId: book }) }),

  'GET /api/books': list({ query: '?q=crypt+whisperz' }),
  'GET /api/books/:book': one({ reveals: true }),
  'GET /api/books/:book/editions': one(),
  'GET /api/books/:book/similar': one(),
  'GET /api/books/:book/cover': one(),
  'GET /api/authors': list(),
  'GET /api/authors/:author': one({ reveals: true }),
  'GET /api/series': list(),
  'GET /api/series/:series': one({ reveals: true }),
  'GET /api/tags': list(),
  'GET /api/tags/:tag': one({ reveals: true }),
  'GET /api/filters': reader(),
  'GET /api/revision': reader(),
  'GET /api/scan-progress': reader(),

  'GET /api/books/:book/files/:format': one({ reveals: true }),
  'GET /api/books/:book/files/:format/*': one({ reveals: true }),
  'GET /api/books/:book/parts': one({ reveals: true }),
  'GET /api/parts/:book/:format/:none/:none/*': one({ status: 409 }),
  'POST /api/books/:book/files/:format/link': one({ reveals: true }),
  'POST /api/deliveries': one({ status: 202, body: ({ book }) => ({ bookId: book }) }),
  'GET /api/deliveries': reader(),
  'GET /api/deliveries/:none': reader({ status: 404 }),
  'GET /api/series/:series/delivery': one({ reveals: true }),
  'POST /api/series/:series/delivery': one({ status: 202, body: () => ({}) }),

  'GET /api/home': list(),
  'PUT /api/favorites/:book': one(),
  'GET /api/favorites/:book': reader(),
  'GET /api/favorites': list(),
  'DELETE /api/favorites/:book': reader(),
  'GET /api/history': reader(),
  'POST /api/follows': one({ status: 201, body: ({ author }) => ({ kind: 'author', target: author }) }),
  'GET /api/follows': list(),
  'DELETE /api/follows/:somebody': reader({ status: 204 }),
  'POST /api/wishes': reader({ status: 201, body: () => ({ text: 'Persuasion' }) }),
  'GET /api/admin/wishes': admin(),
  'POST /api/admin/wishes/:somebody/meet': admin({ status: 404, body: ({ book }) => ({ bookId: book }) }),
  'POST /api/admin/wishes/:somebody/decline': admin({ status: 404, body: () => ({}) }),

  'PUT /api/books/:book/reading': one({ body: () => ({ progress: 0.5 }) }),
  'GET /api/books/:book/reading': one(),
  'GET /api/reading': list(),
  'PUT /api/books/:book/marks/:none': one({
    body: () => ({ kind: 'bookmark', place: { format: 'epub', section: 0 }, progress: 0 }),
  }),
  'GET /api/books/:book/marks': one(),
  'DELETE /api/books/:book/marks/:somebody': one({ status: 204 }),
  'GET /api/books/:book/notes': one({ reveals: true }),
  'POST /api/books/:book/notes/link': one({ reveals: true }),
  'POST /api/books/:book/notes/delivery': one({ status: 204 }),
  'GET /api/reading/export': list(),
  'POST /api/reading/export/link': reader(),
  'POST /kosync/users/create': open({ status: 402, body: () => ({ username: 'me', password: 'made-up' }) }),
  'GET /kosync/users/auth': reader(),
  'PUT /kosync/syncs/progress': reader({
    body: () => ({ document: 'none', progress: '1', percentage: 0.1, device: 'Kobo' }),
  }),
  'GET /kosync/syncs/progress/:none': reader(),

  'GET /api/lists': reader(),
  'POST /api/lists': reader({ status: 201, body: () => ({ name: 'Mine' }) }),
  'GET /api/lists/:list': reader(),
  'GET /api/lists/:list/books': list(),
  'PATCH /api/lists/:list': reader({ status: 403, body: () => ({ sharing: 'private' }) }),
  'PUT /api/lists/:none/books/:book': reader({ status: 404, body: () => ({}) }),
  'DELETE /api/lists/:list/books/:book': reader({ status: 403 }),
  'DELETE /api/lists/:list': reader({ status: 403 }),
  'DELETE /api/lists/:none/sharing': admin({ status: 404 }),

  // The cast's readers may not add books, and its books are not in the inbox.
  'POST /api/inbox': admin({ query: '?name=film.mp4', status: 422 }),
  'GET /api/books/:book/editing': one(),
  'PATCH /api/inbox/:book': one({ status: 409, body: () => ({ title: 'Another' }) }),
  'PUT /api/inbox/:book/cover': one({ status: 409 }),
  'DELETE /api/inbox/:book': one({ status: 409 }),

  'GET /opds': reader(),
  'GET /opds/lists': reader(),
  'GET /opds/opensearch.xml': reader(),
  'GET /opds/search': list({ query: '?q=crypt' }),
  'GET /opds/new': list(),
  'GET /opds/best': list(),
  'GET /opds/favorites': reader(),
  'GET /opds/:authors': list(),
  'GET /opds/:authors/:author': one({ reveals: true }),
  'GET /opds/books/:book/:format': one({ reveals: true }),
  'GET /opds/books/:book/:format/:none': one({ reveals: true }),
  'GET /ink': list(),
  'GET /ink/favorites': reader(),
  'GET /ink/books/:book/:format/:none': one({ reveals: true }),
  'GET /ink/style.css': open(),
  'POST /ink/pair': open({ status: 400, body: () => ({}) }),
  'GET /ink/:none': open({ status: 303 }),
  'GET /ink/unpair': reader(),
  'POST /ink/unpair': open({ status: 303 }),

  'GET /api/admin/status': admin(),
  'GET /api/admin/activity': admin(),
  'GET /metrics': admin(),
  'POST /api/admin/scans': admin({ status: 202 }),
  'GET /api/admin/libraries': admin(),
  'POST /api/admin/libraries/:none/scans': admin({ status: 404 }),
  'GET /api/admin/libraries/:none/problems': admin({ status: 404 }),
  'POST /api/admin/libraries/:none/deletion': admin({ status: 404 }),
  'GET /api/admin/hidden-books': admin(),
  'PUT /api/admin/hidden-books/:none': admin({ status: 404 }),
  'DELETE /api/admin/hidden-books/:none': admin({ status: 204 }),
  'GET /api/admin/duplicates': admin(),
  'GET /api/admin/custom-columns': admin(),
  'PUT /api/admin/shown-columns/:none': admin({ status: 404 }),
  'DELETE /api/admin/shown-columns/:none': admin({ status: 204 }),
  'GET /api/admin/missed-searches': admin(),
  'DELETE /api/admin/missed-searches': admin({ status: 204 }),

  'GET /api/admin/deliveries': admin(),
  'POST /api/admin/deliveries/:none/retry': admin({ status: 404 }),
  'POST /api/admin/deliveries/:none/cancel': admin({ status: 404 }),
  'GET /api/admin/queue': admin(),
  'PATCH /api/admin/queue': admin({ body: () => ({ paused: false }) }),
  'DELETE /api/admin/books/:book/file-ids': admin({ status: 204 }),

  'POST /api/admin/login-links': admin({ status: 201 }),
  'GET /api/admin/readers': admin(),
  'GET /api/admin/readers/:somebody': admin(),
  'PUT /api/admin/readers/:somebody': admin({ body: () => ({ dailyQuota: 9 }) }),
  'DELETE /api/admin/readers/:somebody/sessions': admin({ status: 204 }),
  'GET /api/admin/requests': admin(),
  'POST /api/admin/requests/:somebody/approve': admin({ status: 404 }),
  'POST /api/admin/requests/:somebody/decline': admin({ status: 404 }),
  'GET /api/admin/invites': admin(),
  'POST /api/admin/invites': admin({ status: 201 }),
  'PATCH /api/admin/invites/:none': admin({ body: () => ({}), status: 404 }),
  'DELETE /api/admin/invites/:none': admin({ status: 404 }),
  'GET /api/admin/groups': admin(),
  'PUT /api/admin/groups/:group': admin({ body: () => ({}) }),
  'DELETE /api/admin/groups/:group': admin({ status: 204 }),
};
