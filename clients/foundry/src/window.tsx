/** The module's one window: Foundry's frame around a panel that redraws in place, so typing is never lost. */
import { render } from "preact";
import { Panel } from "./panel";

const ID = "hitpool-window";

export class HitpoolWindow extends foundry.applications.api.ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    id: ID,
    window: { title: "Hitpool", icon: "fa-solid fa-droplet", resizable: true },
    position: { width: 480, top: 80 },
  };

  private content: HTMLElement | undefined;

  /** The open window is looked up by its id, because Foundry's settings menu makes an instance of its own. */
  private static get current(): HitpoolWindow | undefined {
    const open = foundry.applications.instances.get(ID);
    return open instanceof HitpoolWindow ? open : undefined;
  }

  static open(): void {
    void (HitpoolWindow.current ?? new HitpoolWindow()).render({ force: true });
  }

  static redraw(): void {
    const content = HitpoolWindow.current?.content;
    if (content) render(<Panel />, content);
  }

  protected override async _renderHTML(): Promise<void> {}

  protected override _replaceHTML(_result: unknown, content: HTMLElement): void {
    this.content = content;
    render(<Panel />, content);
  }

  protected override _onClose(): void {
    if (this.content) render(null, this.content);
    this.content = undefined;
  }
}
