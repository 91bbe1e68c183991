import type { Activity } from './activity';
import type {
  BookDetail,
  BookItem,
  BookPage,
  BooksQuery,
  Edition,
  Filters,
  NameCount,
  NamesQuery,
  SimilarQuery,
} from './books';
import type { CustomColumn, DuplicateGroup, HiddenBook, MissedSearch } from './catalog-admin';
import type { Page, PageQuery } from './common';
import type {
  CuratedList,
  CuratedListsQuery,
  ListChanges,
  ListedBook,
  ListedBookChanges,
  NewList,
} from './curated-lists';
import type {
  Delivery,
  DeliveryRequest,
  DownloadLink,
  FormatChoice,
  LedgerEntry,
  LedgerQuery,
  QueueChange,
  QueueStatus,
  OwnDelivery,
  SeriesDelivery,
  SeriesPreview,
} from './deliveries';
import type { OpdsLogin, Pairing } from './devices';
import type {
  Approval,
  GroupChanges,
  GroupDetails,
  InviteChanges,
  InviteDetails,
  InviteTerms,
  ReaderChanges,
  ReaderDetails,
  ReadersQuery,
} from './access';
import type { Addition, BookEdits, Editing, InboxChange, UploadQuery } from './inbox';
import type { ScanProblem, ScanProgress } from './libraries';
import type { MailAddress, MailSetup } from './mail';
import type { BookParts, PartsQuery } from './parts';
import type { Mark, MarkContent, Marks, Reading, ReadingChange, ReadingQuery, ShelvedBook } from './reading';
import type { Me, Preferences, Session, SignIn } from './session';
import type { Favorite, Follow, FollowRequest, FollowsQuery, HistoryItem, Home } from './shelves';
import type { AdminStatus, Revision } from './status';
import type { Wish, WishDecline, WishDetails, WishesQuery, WishMeeting, WishRequest } from './wishes';

/** The routes under `/api` that the Mini App calls, with what each takes and gives. `null` is no content. */
export interface ApiRoutes {
  'POST /sessions': { body: SignIn; answer: Session };
  'DELETE /sessions/current': { answer: null };
  'GET /me': { answer: Me };
  'PATCH /me': { body: Partial<Preferences>; answer: Me };
  'POST /me/opds-password': { answer: OpdsLogin };
  'DELETE /me/opds-password': { answer: null };
  'POST /me/pairings': { answer: Pairing };
  'DELETE /me/pairings': { answer: null };
  'GET /me/mail': { answer: MailSetup };
  'PUT /me/mail': { body: MailAddress; answer: MailSetup };
  'DELETE /me/mail': { answer: MailSetup };

  'GET /books': { query: BooksQuery; answer: BookPage };
  'GET /books/:id': { answer: BookDetail };
  'GET /books/:id/editions': { answer: { items: Edition[] } };
  'GET /books/:id/similar': { query: SimilarQuery; answer: { items: BookItem[] } };
  'GET /authors': { query: NamesQuery; answer: Page<NameCount> };
  'GET /authors/:id': { answer: NameCount };
  'GET /series': { query: NamesQuery; answer: Page<NameCount> };
  'GET /series/:id': { answer: NameCount };
  'GET /tags': { query: NamesQuery; answer: Page<NameCount> };
  'GET /tags/:id': { answer: NameCount };
  'GET /filters': { answer: Filters };
  'GET /revision': { answer: Revision };
  'GET /scan-progress': { answer: ScanProgress };

  'GET /books/:id/parts': { query: PartsQuery; answer: BookParts };
  'POST /books/:id/files/:format/link': { answer: DownloadLink };
  'POST /deliveries': { body: DeliveryRequest; answer: Delivery };
  'GET /deliveries': { query: PageQuery; answer: Page<OwnDelivery> };
  'POST /mailings': { body: DeliveryRequest; answer: Delivery };
  'GET /series/:id/delivery': { query: FormatChoice; answer: SeriesPreview };
  'POST /series/:id/delivery': { body: FormatChoice; answer: SeriesDelivery };

  'GET /home': { answer: Home };
  'GET /favorites': { query: PageQuery; answer: Page<BookItem> };
  'GET /favorites/:id': { answer: Favorite };
  'PUT /favorites/:id': { answer: Favorite };
  'DELETE /favorites/:id': { answer: Favorite };
  'GET /history': { query: PageQuery; answer: Page<HistoryItem> };
  'GET /follows': { query: FollowsQuery; answer: Page<Follow> };
  'POST /follows': { body: FollowRequest; answer: Follow };
  'DELETE /follows/:id': { answer: null };
  'POST /wishes': { body: WishRequest; answer: Wish };
  'GET /admin/wishes': { query: WishesQuery; answer: Page<WishDetails> };
  'POST /admin/wishes/:id/meet': { body: WishMeeting; answer: WishDetails };
  'POST /admin/wishes/:id/decline': { body: WishDecline; answer: WishDetails };

  'GET /reading': { query: ReadingQuery; answer: Page<ShelvedBook> };
  'POST /reading/export/link': { answer: DownloadLink };
  'GET /books/:id/reading': { answer: Reading };
  'PUT /books/:id/reading': { body: ReadingChange; answer: Reading };
  'GET /books/:id/marks': { answer: Marks };
  'PUT /books/:id/marks/:mark': { body: MarkContent; answer: Mark };
  'DELETE /books/:id/marks/:mark': { answer: null };
  'POST /books/:id/notes/link': { answer: DownloadLink };
  'POST /books/:id/notes/delivery': { answer: null };

  'GET /lists': { query: CuratedListsQuery; answer: Page<CuratedList> };
  'POST /lists': { body: NewList; answer: CuratedList };
  'GET /lists/:id': { answer: CuratedList };
  'PATCH /lists/:id': { body: ListChanges; answer: CuratedList };
  'DELETE /lists/:id': { answer: null };
  'DELETE /lists/:id/sharing': { answer: null };
  'GET /lists/:id/books': { query: PageQuery; answer: Page<ListedBook> };
  'PUT /lists/:id/books/:book': { body: ListedBookChanges; answer: null };
  'DELETE /lists/:id/books/:book': { answer: null };

  'POST /inbox': { query: UploadQuery; file: true; answer: Addition };
  'GET /books/:id/editing': { answer: Editing };
  'PATCH /inbox/:id': { body: BookEdits; answer: InboxChange };
  'PUT /inbox/:id/cover': { file: true; answer: InboxChange };
  'DELETE /inbox/:id': { answer: InboxChange };

  'GET /admin/status': { answer: AdminStatus };
  'GET /admin/activity': { answer: Activity };
  'POST /admin/scans': { answer: unknown };
  'POST /admin/libraries/:id/scans': { answer: unknown };
  'GET /admin/libraries/:id/problems': { query: PageQuery; answer: Page<ScanProblem> };
  'POST /admin/libraries/:id/deletion': { query: { books: number }; answer: unknown };

  'GET /admin/hidden-books': { query: PageQuery; answer: Page<HiddenBook> };
  'PUT /admin/hidden-books/:id': { answer: null };
  'DELETE /admin/hidden-books/:id': { answer: null };
  'GET /admin/duplicates': { query: PageQuery; answer: Page<DuplicateGroup> };
  'GET /admin/custom-columns': { query: PageQuery; answer: Page<CustomColumn> };
  'PUT /admin/shown-columns/:id': { answer: null };
  'DELETE /admin/shown-columns/:id': { answer: null };
  'GET /admin/missed-searches': { query: PageQuery; answer: Page<MissedSearch> };
  'DELETE /admin/missed-searches': { answer: null };

  'GET /admin/deliveries': { query: LedgerQuery; answer: Page<LedgerEntry> };
  'POST /admin/deliveries/:id/retry': { answer: unknown };
  'POST /admin/deliveries/:id/cancel': { answer: unknown };
  'GET /admin/queue': { answer: QueueStatus };
  'PATCH /admin/queue': { body: QueueChange; answer: QueueStatus };
  'DELETE /admin/books/:id/file-ids': { answer: null };

  'GET /admin/readers': { query: ReadersQuery; answer: Page<ReaderDetails> };
  'GET /admin/readers/:id': { answer: ReaderDetails };
  'PUT /admin/readers/:id': { body: ReaderChanges; answer: ReaderDetails };
  'DELETE /admin/readers/:id/sessions': { answer: null };
  'GET /admin/requests': { query: PageQuery; answer: Page<ReaderDetails> };
  'POST /admin/requests/:id/approve': { body: Approval; answer: ReaderDetails };
  'POST /admin/requests/:id/decline': { answer: ReaderDetails };
  'GET /admin/invites': { query: PageQuery; answer: Page<InviteDetails> };
  'POST /admin/invites': { body: Partial<InviteTerms>; answer: InviteDetails };
  'PATCH /admin/invites/:id': { body: InviteChanges; answer: InviteDetails };
  'DELETE /admin/invites/:id': { answer: null };
  'GET /admin/groups': { query: PageQuery; answer: Page<GroupDetails> };
  'PUT /admin/groups/:id': { body: GroupChanges; answer: GroupDetails };
  'DELETE /admin/groups/:id': { answer: null };
}
