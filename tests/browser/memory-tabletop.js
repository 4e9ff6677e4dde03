/** A tabletop in memory, shared by any number of syncing tabs in one page. Its writes take time to land. */
window.board = {
  tokens: {},
  listeners: new Set(),
  batches: [],
  /** What the next writes do instead of simply landing. */
  tricks: [],

  edit(ref, change, hooks = 1) {
    this.tokens[ref].shows.hp += change;
    for (let n = 0; n < hooks; n++) for (const listener of this.listeners) listener();
  },

  adapter: {
    id: "memory:world",
    read: (ref) => structuredClone(board.tokens[ref]),
    onChange(listener) {
      board.listeners.add(listener);
      return () => board.listeners.delete(listener);
    },
    async write(writes) {
      board.batches.push(writes);
      await new Promise((resolve) => setTimeout(resolve));
      await board.tricks.shift()?.();
      for (const { ref, set, mark } of writes) {
        const { down, ...numbers } = set;
        const token = board.tokens[ref];
        Object.assign(token, { mark, down: down ?? token.down, shows: { ...token.shows, ...numbers } });
        board.edit(ref, 0);
      }
    },
  },
};
