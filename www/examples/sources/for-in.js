function total(object) {
  let t = 0;
  for (const key in object) t += object[key];
  return t;
}
