/** Why a reader cannot have a file. The message is the technical cause, for the owner. */
export class FileUnavailable extends Error {
  constructor(
    readonly reason:
      'library-offline' | 'file-unreadable' | 'conversion-drm' | 'conversion-too-large' | 'conversion-failed',
    detail: string,
  ) {
    super(detail);
  }
}
