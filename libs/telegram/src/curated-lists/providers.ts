import { MonthUpdate } from '../book-club/month.update';
import { WeeklyPostSender } from '../book-club/weekly-post-sender';
import { WeeklyUpdate } from '../book-club/weekly.update';
import { CuratedListsUpdate } from './curated-lists.update';
import { CuratedPages } from './curated-pages';
import { ListChat } from './list-chat';
import { ListedBooksUpdate } from './listed-books.update';

export const curatedListProviders = [
  ListChat,
  CuratedPages,
  CuratedListsUpdate,
  ListedBooksUpdate,
  MonthUpdate,
  WeeklyUpdate,
  WeeklyPostSender,
];
