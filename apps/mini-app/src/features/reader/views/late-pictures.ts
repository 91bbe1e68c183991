const LATE = 'data-reader-picture';
const [BEHIND, AHEAD] = [1, 3];

/** The pictures that a section did not wait for. Each is fetched when the reader comes near it. */
export class LatePictures {
  private readonly pictures: Element[];
  private readonly asked = new Set<Element>();

  constructor(page: Document) {
    this.pictures = [...page.querySelectorAll(`[${LATE}]`)];
  }

  /** Those on the page first. One that fails is tried again at the next call. */
  async fetchNear(visible: Range): Promise<void> {
    const at = (side: number): Element[] =>
      this.pictures.filter(
        (picture) => (visible.intersectsNode(picture) ? 0 : visible.comparePoint(picture, 0)) === side,
      );
    for (const group of [at(0), at(1).slice(0, AHEAD), at(-1).slice(-BEHIND)]) {
      await Promise.all(
        group.filter((picture) => !this.asked.has(picture)).map((picture) => this.fetch(picture)),
      );
    }
  }

  private async fetch(picture: Element): Promise<void> {
    this.asked.add(picture);
    const attribute = picture.localName === 'img' ? 'src' : 'href';
    const { type } = await new Promise<Event>((settle) => {
      for (const outcome of ['load', 'error']) picture.addEventListener(outcome, settle, { once: true });
      picture.setAttribute(attribute, picture.getAttribute(LATE) ?? '');
    });
    picture.removeAttribute(type === 'load' ? LATE : attribute);
    if (type === 'error') this.asked.delete(picture);
  }
}
