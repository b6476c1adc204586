// The bar on every example: the way back, how to move, the manual and the source. A copy of an example does not need it.
import './frame.css';

const sources = import.meta.glob('../{,scenes/}*.{html,js,jsx}', { query: '?raw', import: 'default' });
const name = location.pathname.split('/').pop();

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** The text of a file, and of all of the examples' own files that it needs, by their paths. */
async function gather(path, found = new Map()) {
  if (found.has(path) || !sources[`../${path}`]) return found;
  const text = await sources[`../${path}`]();
  found.set(path, text);
  for (const [, needed] of text.matchAll(/['"]([\w./-]+\.jsx?)['"]/g))
    await gather(new URL(needed, `file:///${path}`).pathname.slice(1), found);
  return found;
}

const source = create('dialog', { id: 'source', ariaLabel: 'Source' });
source.append(create('button', { textContent: 'Close', onclick: () => source.close() }));

async function showSource() {
  const listings = [...(await gather(name))].flatMap(([path, textContent]) => [
    create('h2', { textContent: `examples/${path}` }),
    create('pre', { textContent, tabIndex: 0 }),
  ]);
  source.replaceChildren(source.firstChild, ...listings);
  source.showModal();
}

const { content, dataset } = document.querySelector('meta[name=description]');
const bar = create('footer', { id: 'about' });
bar.append(
  create('a', { href: './', textContent: '← Examples' }),
  create('span', { textContent: (matchMedia('(pointer: coarse)').matches && dataset.touch) || content }),
  create('a', { href: document.querySelector('link[rel=help]').href, textContent: 'Manual' }),
  create('button', { textContent: 'Source', onclick: showSource }),
);
document.body.append(bar, source);
// Sticks and buttons keep above it.
new ResizeObserver(() =>
  document.body.style.setProperty('--eyepoint-margin', `10px 10px ${bar.offsetHeight + 18}px`),
).observe(bar);

const gl = /^(convert|webgpu)/.test(name) ? undefined : create('canvas').getContext('webgl2');
gl?.getExtension('WEBGL_lose_context')?.loseContext();
if (gl === null) {
  const textContent = 'This example needs WebGL 2, which this browser does not have, or has switched off.';
  document.body.append(create('p', { id: 'problem', role: 'alert', textContent }));
}
