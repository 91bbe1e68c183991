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

const OTHER_ARCHIVES = /\.(zip|rar|7z|tar|gz|tgz|bz2|xz|zst|ace|cab)$/i;
const OTHER_BOOKS =
  /\.(acsm|aeh|azw[126]|azw8|cb[act]|epub3|fb3|ibooks|imp|kfx-zip|kpf|lrx|mht(ml)?|md|o?xps|pages|pmlz?|ps|snb|tcr|tpz|umd|x?html?)$/i;

/** A sentence for the scan report, if a file that is no book looks like one. */
export function whyUnsupported(name: string): string | null {
  if (OTHER_ARCHIVES.test(name)) return 'Only a zip archive that is in no other is opened. Unpack this one.';
  if (/\.icloud$/i.test(name)) return 'It stands for a file that is only in iCloud. Download that.';
  return OTHER_BOOKS.test(name)
    ? 'This format is not served from a folder. Convert it, or add it to Calibre.'
    : null;
}
