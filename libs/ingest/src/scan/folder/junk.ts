/** What NAS systems, desktops and sync tools keep beside the books. */
const JUNK_FOLDERS =
  /^(@eaDir|@Recycle|@Recently-Snapshot|#recycle|#snapshot|\$RECYCLE\.BIN|RECYCLER|System Volume Information|lost\+found|__MACOSX)$/i;
/** Not every name with a dot: `.NET` is a shelf. */
const HIDDEN_FOLDERS = /^\.([a-z_@]|Trash|Apple|Spotlight|Temporary|DocumentRevisions|Sync|Recycle)/;
/** macOS resource forks, and the lock files of office programs. */
const JUNK_FILES = /^(\._|~\$|\.~|\.#)/;

export function isJunkFolder(name: string): boolean {
  return JUNK_FOLDERS.test(name) || HIDDEN_FOLDERS.test(name);
}

export function isJunkFile(name: string): boolean {
  return JUNK_FILES.test(name);
}
