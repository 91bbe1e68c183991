export * from './catalogues';
export * from './format';
export * from './locale';
export * from './translator';
