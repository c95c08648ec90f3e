async function request(fetch) {
  const reply = await fetch();
  return reply.body;
}
