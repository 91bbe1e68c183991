export * from './covers';
export * from './covers.module';
export { documentThumbnail, makeThumbnail } from './thumbnails';
