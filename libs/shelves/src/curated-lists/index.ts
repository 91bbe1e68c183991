export { BookOfTheMonth } from '../book-club/book-of-the-month';
export { type WeeklyPost, WeeklyPosts } from '../book-club/weekly-posts';
export { CuratedLists } from './curated-lists';
export { type ListViewer, ListViewers } from './list-viewers';
export { ListedBooks, type NotedBook } from './listed-books';
