function tally(words) {
  let longest = 0;
  const lengths = [];
  words.forEach((word) => {
    lengths.push(word.length);
    if (word.length > longest) longest = word.length;
  });
  console.log(lengths);
  return longest;
}
