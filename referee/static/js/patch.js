// Makes one element's contents like another's. What has not changed need not be drawn again.

export function patch(old, fresh) {
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  for (const extra of olds.slice(news.length)) extra.remove();
  news.forEach((node, index) => {
    const there = olds[index];
    if (!there) return old.append(node);
    if (there.isEqualNode(node)) return;
    if (!node.tagName || there.tagName !== node.tagName) return there.replaceWith(node);
    for (const name of there.getAttributeNames()) if (!node.hasAttribute(name)) there.removeAttribute(name);
    for (const { name, value } of node.attributes) if (there.getAttribute(name) !== value) there.setAttribute(name, value);
    patch(there, node);
  });
}
