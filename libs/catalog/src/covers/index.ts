export * from './covers';
export * from './covers.module';
export { documentThumbnail } from './thumbnails';
