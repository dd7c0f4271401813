
for (const [id, section] of Object.entries({ leaderboard, coverage, bugs, flags, decisions, changes, run })) {
  const node = document.getElementById(id);
  if (node) fill(node, [...node.children], section());
}
