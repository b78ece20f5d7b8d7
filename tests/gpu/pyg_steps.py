"""Times PyTorch Geometric on the graphs that juxta-gpu-check left, and prints both sets of times.

Its graphs stay on the GPU and it never reads a loss back, which favours it.
"""

import statistics
import sys
import time
from pathlib import Path

import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch_geometric.nn import GATConv, GATv2Conv, GCNConv


def link_loss(left, right, positives, negatives_per_link):
    first, second = positives
    others = torch.randint_like(second.repeat(negatives_per_link), len(right))
    logits = (left[first.repeat(negatives_per_link + 1)] * right[torch.cat([second, others])]).sum(
        1
    )
    labels = torch.arange(len(logits), device=logits.device) < len(first)
    return cross_entropy(logits, labels.float())


class Segger(nn.Module):
    def __init__(self, graphs, layers, heads, channels):
        super().__init__()
        self.graphs = graphs
        width = heads * channels
        self.tokens = nn.Embedding(int(graphs["genes"].max()) + 1, width)
        self.boundary = nn.Linear(graphs["boundaries"].shape[1], width)
        self.attention = nn.ModuleList(
            GATv2Conv((width, width), channels, heads, add_self_loops=False)
            for _ in range(2 * layers)
        )

    def forward(self):
        graphs = self.graphs
        transcripts, cells = self.tokens(graphs["genes"]), self.boundary(graphs["boundaries"])
        for to_cells, among in zip(self.attention[::2], self.attention[1::2], strict=True):
            transcripts = among(transcripts.relu(), graphs["neighbours"])
            cells = to_cells((transcripts, cells.relu()), graphs["nuclei"])
        return link_loss(transcripts, cells, graphs["nuclei"], 5)


class Gcn(nn.Module):
    def __init__(self, inputs, width, edges):
        super().__init__()
        self.edges = edges
        self.first = GCNConv(inputs, width, cached=True)
        self.second = GCNConv(width, width, cached=True)

    def forward(self, rows):
        return self.second(self.first(rows, self.edges).relu(), self.edges)


class PlainGcn(nn.Module):
    def __init__(self, graphs, width=64):
        super().__init__()
        self.features, edges = graphs["features"], graphs["cell_edges"]
        self.targets = edges[:, edges[0] < edges[1]]
        self.encoder = Gcn(self.features.shape[1], width, edges)

    def forward(self):
        cells = self.encoder(self.features)
        return link_loss(cells, cells, self.targets, 1)


class Tenet(PlainGcn):
    """The graph layers of the published design, without its dense blocks."""

    def __init__(self, graphs, width=32, heads=8):
        super().__init__(graphs, width)
        cells, count = len(self.features), int(graphs["gene_count"])
        gene, node = graphs["gene_links"]
        self.links = gene.new_zeros(cells * count, count).index_put_(
            (node, gene), gene.new_ones(())
        )
        self.links = self.links.view(cells, count, count).float()
        partners = torch.arange(2 * int(graphs["pair_count"]), device=gene.device)
        across = (
            graphs["cell_edges"][:, :, None] * count
            + torch.stack([partners, partners ^ 1])[:, None]
        )
        within = torch.stack([node - node % count + gene, node])
        self.edges = torch.cat([within, across.flatten(1)], 1)
        self.walks = torch.randn(cells * count, 2 * width, device=gene.device)
        self.gene_encoder = Gcn(2 * width, width, self.edges)
        self.pool = nn.Linear(count * width, width)
        self.before = GATConv(width, width, heads)
        self.after = GATConv(width * heads, width, heads, concat=False)

    def forward(self):
        genes = self.gene_encoder(self.walks)
        pooled = self.pool(genes.view(len(self.features), -1))
        cells = torch.cat([self.encoder(self.features), pooled], 1)
        genes = self.after(self.before(genes, self.edges).relu(), self.edges)
        genes = genes.view(*self.links.shape[:2], -1)
        return link_loss(cells, cells, self.targets, 1) + cross_entropy(
            genes @ genes.mT, self.links
        )


def milliseconds_of(model, steps=24):
    optimiser = torch.optim.AdamW(model.cuda().parameters(), fused=True)
    rounds = []
    for _ in range(6):
        start = time.perf_counter()
        for _ in range(steps):
            optimiser.zero_grad()
            model().backward()
            optimiser.step()
        torch.cuda.synchronize()
        rounds.append((time.perf_counter() - start) * 1000 / steps)
    return statistics.median(rounds[1:])


def main(folder):
    graphs = torch.load(folder / "graphs.pt", map_location="cuda", weights_only=False)
    peers = {
        "Segger, default sizes": Segger(graphs, 2, 2, 16),
        "Segger, published sizes": Segger(graphs, 5, 3, 32),
        "TENET": Tenet(graphs),
        "Plain GCN": PlainGcn(graphs),
    }
    print(f"{'ms a step':32}{'Fused':>9}{'Composed':>9}{'CPU':>9}{'PyG':>10}{'Ratio':>7}")
    for name, (gpu, composed, cpu) in torch.load(folder / "times.pt", weights_only=False).items():
        line = f"{name:32}{gpu:9.2f}{composed:9.2f}{cpu:9.2f}"
        if name in peers:
            peer = milliseconds_of(peers[name])
            line += f"{peer:10.2f}{peer / gpu:7.1f}"
        print(line)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
