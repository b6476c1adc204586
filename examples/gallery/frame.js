// The bar on every example: the way back, how to move, and the source. A copy of an example does not need it.
import './frame.css';

const sources = import.meta.glob('../*.{html,js,jsx}', { query: '?raw', import: 'default' });
const name = location.pathname.split('/').pop().replace('.html', '');

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

const source = create('dialog', { id: 'source', ariaLabel: 'Source' });
source.append(create('button', { textContent: 'Close', onclick: () => source.close() }));

async function showSource() {
  const own = Object.entries(sources).filter(([path]) => path.startsWith(`../${name}.`));
  const listings = own.map(async ([path, load]) => [
    create('h2', { textContent: path.replace('..', 'examples') }),
    create('pre', { textContent: await load(), tabIndex: 0 }),
  ]);
  source.replaceChildren(source.firstChild, ...(await Promise.all(listings)).flat());
  source.showModal();
}

const bar = create('footer', { id: 'about' });
bar.append(
  create('a', { href: './', textContent: '← Examples' }),
  create('span', { textContent: document.querySelector('meta[name=description]').content }),
  create('button', { textContent: 'Source', onclick: showSource }),
);
document.body.append(bar, source);
