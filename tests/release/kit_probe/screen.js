export default (kit) => ({
  Board(props) {
    const given = { kit, props, move: props.move, showing: kit.useShowing() };
    window.given = Object.fromEntries(
      Object.entries(given).map(([name, value]) => [name, Object.keys(value)]),
    );
    return kit.h(kit.Card, { id: "sun.7" });
  },
  Face(props) {
    window.givenToFace = Object.keys(props);
    return props.id;
  },
});
