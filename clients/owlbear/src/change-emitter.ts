/** Something that says when it has changed. */
export class ChangeEmitter {
  private readonly events = new EventTarget();

  /** Returns a function that stops listening. */
  onChange(listener: () => void): () => void {
    this.events.addEventListener("change", listener);
    return () => this.events.removeEventListener("change", listener);
  }

  protected notify(): void {
    this.events.dispatchEvent(new Event("change"));
  }
}
