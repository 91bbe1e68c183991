export * from './catalogues';
export * from './format';
export * from './language-name';
export * from './locale';
export * from './translator';
