"""Opens what juxta-cli exports with other tools' readers, and compares it with the input."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import anndata
import igraph
import numpy as np
import pandas as pd
import pyarrow.parquet
import scipy.io
import shapely

CLI = Path(sys.argv.pop(1)).resolve()
TYPES = ["=1+1", "<b>", 'a,"b', "Müller & Co"]


class Exports(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.cli("simulate", "-o", "tissue", "--cells", "300")
        cls.cells = cls.read("tissue/cells.parquet").set_index("cell_id")
        cls.cells["cell_type"] = np.resize(TYPES + [None], len(cls.cells))
        cls.cells["cell_type"].to_csv(cls.folder / "types.csv")
        cls.transcripts = cls.read("tissue/transcripts.parquet")
        cls.counts = pd.crosstab(cls.transcripts.cell_id, cls.transcripts.feature_name)
        cls.outlines = cls.polygons("tissue/cell_boundaries.parquet")
        cls.cli("neighbours", "tissue", "-o", "neighbours.csv")
        cls.cli("interact", "tissue", "-o", "fit", "--epochs", "3", "--genes", "8")
        cls.edges = cls.read("fit/edges.csv")

    @classmethod
    def cli(cls, *arguments):
        done = subprocess.run([CLI, *arguments], cwd=cls.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    @classmethod
    def read(cls, name):
        if name.endswith("parquet"):
            return pyarrow.parquet.read_table(cls.folder / name).to_pandas()
        ids = dict.fromkeys(["cell_id", "source", "target"], str)
        return pd.read_csv(cls.folder / name, sep="\t" if name.endswith("tsv") else ",", dtype=ids)

    @classmethod
    def polygons(cls, name):
        rings = cls.read(name).groupby("cell_id")
        return {cell: shapely.Polygon(ring[["vertex_x", "vertex_y"]]) for cell, ring in rings}

    def export(self, name, *options):
        self.cli("export", "tissue", "--annotations", "types.csv", "-o", name, *options)
        return self.folder / name

    def assert_types(self, ids, types):
        given = self.cells.cell_type[list(ids)].fillna("")
        self.assertEqual(list(pd.Series(list(types), dtype=object).fillna("")), list(given))

    def assert_outlines(self, ids, shapes, expected):
        self.assertEqual(set(ids), set(expected))
        self.assertTrue(shapely.is_valid(shapes).all())
        gaps = shapely.hausdorff_distance(shapes, [expected[cell] for cell in ids])
        self.assertLess(gaps.max(), 1e-3)

    def test_tables(self):
        for name in ["cells.csv", "cells.tsv", "cells.parquet"]:
            self.export(name)
            table = self.read(name)
            formula = "=1+1" if name.endswith("parquet") else "'=1+1"
            self.assertEqual(table.cell_type[0], formula)
            self.assert_types(table.cell_id, table.cell_type.replace(formula, "=1+1"))
            np.testing.assert_allclose(table[["x", "y"]], self.cells[["x_centroid", "y_centroid"]])
            np.testing.assert_array_equal(table.total, self.counts.sum(axis=1)[table.cell_id])
        self.export("edges.parquet", "--format", "edges", "--reconstruction", "fit/edges.csv")
        table = self.read("edges.parquet")
        pd.testing.assert_frame_equal(table, self.edges[table.columns], check_dtype=False)

    def test_anndata(self):
        data = anndata.read_h5ad(self.export("cells.h5ad", "--reconstruction", "fit/edges.csv"))
        np.testing.assert_array_equal(
            data.X.toarray(), self.counts.loc[data.obs_names, data.var_names]
        )
        np.testing.assert_array_equal(
            data.obsm["spatial"], self.cells[["x_centroid", "y_centroid"]]
        )
        self.assert_types(data.obs_names, data.obs.cell_type)
        self.assertEqual(len(data.uns["cell_type_colors"]), len(TYPES))

        def assert_graph(name, edges, values):
            expected = np.zeros((data.n_obs, data.n_obs))
            ends = tuple(data.obs_names.get_indexer(edges[end]) for end in ["source", "target"])
            expected[ends] = values
            self.assertTrue(expected.any())
            np.testing.assert_allclose(data.obsp[name].toarray(), expected + expected.T, 1e-6)

        ranges = dict(list(self.read("neighbours.csv").groupby("range")))
        assert_graph("spatial_connectivities", ranges["proximal"], 1)
        assert_graph("spatial_distances", ranges["proximal"], ranges["proximal"].distance)
        assert_graph("intermediate_connectivities", ranges["intermediate"], 1)
        assert_graph("reconstruction_scores", self.edges, self.edges.score)
        assert_graph("reconstruction_connectivities", self.edges, self.edges.status != "dropped")
        data.write_h5ad(self.folder / "again.h5ad")

    def test_mtx(self):
        folder = self.export("mtx", "--format", "mtx")
        cells = pd.read_csv(folder / "barcodes.tsv.gz", header=None, dtype=str)[0]
        genes = pd.read_csv(folder / "features.tsv.gz", header=None, sep="\t")[1]
        matrix = scipy.io.mmread(folder / "matrix.mtx.gz", spmatrix=False)
        np.testing.assert_array_equal(matrix.T.toarray(), self.counts.loc[cells, genes])
        self.assertEqual(list(self.read("mtx/metadata.csv").cell_id), list(cells))

    def test_graphml(self):
        file = self.export("network.graphml", "--reconstruction", "fit/edges.csv")
        graph = igraph.Graph.Read_GraphML(str(file))
        names = graph.vs["name"]
        self.assert_types(names, graph.vs["cell_type"])
        self.assertEqual(
            [{names[end] for end in ends} for ends in graph.get_edgelist()],
            [set(ends) for ends in zip(self.edges.source, self.edges.target, strict=True)],
        )
        np.testing.assert_allclose(graph.es["score"], self.edges.score)
        self.assertEqual(graph.es["ligand"], list(self.edges.ligand.fillna("")))

    def test_geojson(self):
        file = self.export("cells.geojson", "--units", "0.25")
        features = {
            each["properties"]["name"]: each for each in json.loads(file.read_bytes())["features"]
        }
        kinds = [each["properties"].get("classification", {}) for each in features.values()]
        self.assert_types(features, [kind.get("name") for kind in kinds])
        nuclei = self.polygons("tissue/nucleus_boundaries.parquet")
        for member, expected in [("geometry", self.outlines), ("nucleusGeometry", nuclei)]:
            ids = [cell for cell in features if member in features[cell]]
            pixels = [shapely.geometry.shape(features[cell][member]) for cell in ids]
            self.assert_outlines(ids, shapely.transform(pixels, lambda xy: xy / 4), expected)

    def test_geoparquet(self):
        file = self.export("outlines.geoparquet")
        geo = json.loads(pyarrow.parquet.read_metadata(file).metadata[b"geo"])
        table = self.read(file.name)
        shapes = shapely.from_wkb(table[geo["primary_column"]].to_numpy())
        self.assert_outlines(table.cell_id, shapes, self.outlines)
        self.assert_types(table.cell_id, table.cell_type)
        np.testing.assert_allclose(table.area, shapely.area(shapes))

    def test_explorer(self):
        table = self.read(self.export("groups.csv", "--format", "explorer").name)
        self.assertEqual(list(table.columns), ["cell_id", "group"])
        self.assertEqual(list(table.cell_id), list(self.cells.dropna().index))
        self.assert_types(table.cell_id, table.group.str.lstrip("'"))

    def test_ranger(self):
        folder = self.export("ranger", "--format", "ranger")
        ids = self.read("ranger/cell_ids.csv").set_index("cell").cell_id
        table = self.read("ranger/segmentation.csv")
        self.assertEqual(list(table.transcript_id), list(self.transcripts.transcript_id))
        self.assertEqual(
            list(table.cell.map(ids).fillna("")), list(self.transcripts.cell_id.fillna(""))
        )
        self.assertEqual(list(table.is_noise), list(table.cell.isna()))
        polygons = json.loads((folder / "polygons.json").read_bytes())["geometries"]
        cells = [f"cell-{polygon['cell']}" for polygon in polygons]
        self.assertEqual(set(cells), set(table.cell.dropna()))
        shapes = [shapely.geometry.shape(polygon) for polygon in polygons]
        self.assert_outlines(ids[cells], shapes, self.outlines)


if __name__ == "__main__":
    unittest.main()
