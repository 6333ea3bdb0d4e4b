// The list of maps, and the ways to add to it.

import { element } from "./dom.js";
import { Game, openFiles, type Source } from "./files.js";
import { Level } from "./level.js";
import { clearMessages, report } from "./messages.js";

export class Menu {
  readonly #select = element("maps", HTMLSelectElement);
  /** The newest first. */
  #opened: Source[] = [];
  /** One for each option. */
  #choices: { source: Source; path: string }[] = [];
  #chosen: { source: Source; path: string } | undefined;

  /** Opens the built-in level. `enter` gets it, and each level that is chosen later. */
  constructor(
    private readonly builtIn: Source,
    private readonly enter: (level: Level) => void,
  ) {
    this.#select.addEventListener("change", () => {
      clearMessages();
      const choice = this.#choices[this.#select.selectedIndex];
      if (choice) this.#choose(choice.source, choice.path);
      this.#list();
    });
    this.#listenForFiles();
    this.#chooseFirst(builtIn);
    this.#list();
  }

  #listenForFiles(): void {
    const input = element("files", HTMLInputElement);
    input.addEventListener("change", () => {
      void this.#open([...(input.files ?? [])]);
      // So that the same file can be picked again.
      input.value = "";
    });
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      document.addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") void this.#open([...(event.dataTransfer?.files ?? [])]);
      });
    }
  }

  async #open(files: File[]): Promise<void> {
    clearMessages();
    const sources = await openFiles(files);
    const replaced = new Set(sources.map(({ name }) => name));
    this.#opened = [...sources.toReversed(), ...this.#opened.filter(({ name }) => !replaced.has(name))];

    const first = sources.find(({ maps }) => maps.length > 0);
    if (first) this.#chooseFirst(first);
    else for (const { name } of sources) report(name, "it has no maps, but other maps can use its files");
    this.#list();
  }

  #chooseFirst(source: Source): void {
    const path = source.maps.find((path) => path === "maps/start.bsp") ?? source.maps[0];
    if (path !== undefined) this.#choose(source, path);
  }

  /** If the map does not open, the level stays as it is. */
  #choose(source: Source, path: string): void {
    // The built-in level has its own palette, which a game's must not replace.
    const game = new Game(source === this.builtIn ? [source] : [...new Set([source, ...this.#opened, this.builtIn])]);
    try {
      this.enter(new Level(source, path, game));
      this.#chosen = { source, path };
    } catch (error) {
      report(path, error);
    }
  }

  #list(): void {
    const sources = [this.builtIn, ...this.#opened.toReversed()].filter(({ maps }) => maps.length > 0);
    const groups = sources.map(({ name, maps }) => {
      const group = Object.assign(document.createElement("optgroup"), { label: name });
      for (const path of maps) group.append(new Option(path.replace(/^maps\/|\.bsp$/gi, "")));
      return group;
    });
    this.#select.replaceChildren(...groups);
    this.#choices = sources.flatMap((source) => source.maps.map((path) => ({ source, path })));
    const chosen = this.#chosen;
    this.#select.selectedIndex = this.#choices.findIndex(
      ({ source, path }) => source === chosen?.source && path === chosen.path,
    );
  }
}
