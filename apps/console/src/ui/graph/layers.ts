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
  let depth = 0;
  const left = new Set(part);
  while (left.size > 0) {
    const free = [...left].filter(({ before }) => !before.some((vertex) => left.has(vertex)));
    const layer = free.length > 0 ? free : [...left].slice(0, 1);
    for (const vertex of layer) {
      vertex.layer = depth;
      left.delete(vertex);
    }
    depth++;
  }
  // A start stands just before its first successor, so that its edge passes behind no other node.
  for (const vertex of part.filter(({ before, after }) => before.length === 0 && after.length > 0)) {
    vertex.layer = Math.min(...vertex.after.map(({ layer }) => layer)) - 1;
  }
  return Array.from({ length: depth }, (_, index) => part.filter(({ layer }) => layer === index));
}

/** Orders each layer by its predecessors, which spares most crossings, then shortens the edges. Gives the height. */
function arrangeRows(layers: Vertex[][]): number {
  const height = Math.max(...layers.map((layer) => layer.length));
  for (const layer of layers) standBeside(layer, "before", height);
  const tallest = layers.findIndex((layer) => layer.length === height);
  for (const layer of layers.slice(0, tallest).reverse()) standBeside(layer, "after", height);
  return height;
}

/** Puts each node as near to the mean row of its neighbours on one side as the others leave room for. */
function standBeside(layer: Vertex[], side: "before" | "after", height: number): void {
  const wishes = layer.map((vertex) => ({ vertex, wish: meanRow(vertex[side]) ?? vertex.row }));
  let firstFree = 0;
  for (const [index, { vertex, wish }] of wishes.sort((a, b) => a.wish - b.wish).entries()) {
    vertex.row = Math.min(Math.max(wish, firstFree), height - layer.length + index);
    firstFree = vertex.row + 1;
  }
}

function meanRow(vertices: Vertex[]): number | undefined {
  return vertices.length === 0 ? undefined : vertices.reduce((sum, { row }) => sum + row, 0) / vertices.length;
}
