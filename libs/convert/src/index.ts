export {
  type Conversion,
  conversionsOf,
  CONVERTER_VERSION,
  convertibleFormats,
  isBuiltIn,
} from './conversions';
export * from './convert-book';
export type { ConvertedMetadata } from './publication';
