// Places the nodes of a directed graph in layers, left to right. Unconnected parts are laid out one below the other.

export interface GraphEdge {
  from: string;
  to: string;
}

/** In nodes, not pixels. A row may be fractional. */
export interface Place {
  layer: number;
  row: number;
}

interface Vertex extends Place {
  id: string;
  before: Vertex[];
  after: Vertex[];
}

const ROWS_BETWEEN_PARTS = 0.4;

/** Edges to unknown nodes are ignored. A cycle is tolerated: some of its edges then point backwards. */
export function placeInLayers(ids: readonly string[], edges: readonly GraphEdge[]): Map<string, Place> {
  const vertices = new Map<string, Vertex>(ids.map((id) => [id, { id, before: [], after: [], layer: 0, row: 0 }]));
  for (const edge of edges) {
    const [from, to] = [vertices.get(edge.from), vertices.get(edge.to)];
    if (!from || !to) continue;
    from.after.push(to);
    to.before.push(from);
  }
  const places = new Map<string, Place>();
  let top = 0;
  for (const vertex of vertices.values()) {
    if (places.has(vertex.id)) continue;
    const part = connectedTo(vertex);
    const height = arrangeRows(layersOf(part));
    for (const { id, layer, row } of part) places.set(id, { layer, row: top + row });
    top += height + ROWS_BETWEEN_PARTS;
  }
  return places;
}

function connectedTo(start: Vertex): Vertex[] {
  const found = new Set([start]);
  for (const { before, after } of found) for (const neighbour of [...before, ...after]) found.add(neighbour);
  return [...found];
}

function layersOf(part: Vertex[]): Vertex[][] {
  const layers: Vertex[][] = [];
  const left = new Set(part);
  while (left.size > 0) {
    const free = [...left].filter(({ before }) => !before.some((vertex) => left.has(vertex)));
    const layer = free.length > 0 ? free : [...left].slice(0, 1);
    for (const vertex of layer) {
      vertex.layer = layers.length;
      left.delete(vertex);
    }
    layers.push(layer);
  }
  return layers;
}

/** Orders each layer by the mean row of its predecessors, which spares most crossings. Gives the height. */
function arrangeRows(layers: Vertex[][]): number {
  const height = Math.max(...layers.map((layer) => layer.length));
  for (const layer of layers) {
    const ranked = layer.map((vertex) => ({ vertex, rank: meanRow(vertex.before) })).sort((a, b) => a.rank - b.rank);
    for (const [index, { vertex }] of ranked.entries()) vertex.row = index + (height - layer.length) / 2;
  }
  return height;
}

function meanRow(vertices: Vertex[]): number {
  return vertices.reduce((sum, { row }) => sum + row, 0) / Math.max(1, vertices.length);
}
