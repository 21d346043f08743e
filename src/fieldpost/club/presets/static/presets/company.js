/** What goes with what, as `referee.house.choosing` has it. The club checks again. */

/** @typedef {{name: string, needs: string[], excludes: string[], partOf: string}} Rule */

/**
 * Those ticked, the rules that they are part of, and all parts of a rule with none ticked.
 * @param {Rule[]} rules @param {Set<string>} ticked
 */
export function switchedOn(rules, ticked) {
  const wholes = new Set(rules.filter(({ name }) => ticked.has(name)).map(({ partOf }) => partOf));
  const on = rules.filter(
    ({ name, partOf }) =>
      ticked.has(name) || wholes.has(name) || (ticked.has(partOf) && !wholes.has(partOf)),
  );
  return new Set(on.map(({ name }) => name));
}

/**
 * The options that are on, and cannot be played with a rule.
 * @param {Rule[]} rules @param {Rule} rule @param {Set<string>} on
 */
export function rivalsOf(rules, rule, on) {
  const whole = rules.find(({ name }) => name === rule.partOf);
  const objecting = rules.filter(({ excludes }) => excludes.includes(rule.name));
  const rivals = [
    ...rule.excludes,
    ...(whole?.excludes ?? []),
    ...objecting.map(({ name }) => name),
  ];
  return [...new Set(rivals)].filter((name) => on.has(name));
}
