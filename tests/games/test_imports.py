"""import-linter's contracts miss a circle through a package's `__init__`, which this test finds."""

from graphlib import TopologicalSorter

import grimp


def test_no_module_of_a_game_is_part_of_an_import_circle():
    graph = grimp.build_graph("longtable", cache_dir=None)
    modules = graph.find_descendants("longtable.games")
    imports = {module: graph.find_modules_directly_imported_by(module) for module in modules}
    # The sort raises a CycleError that lists the modules of any circle.
    assert "longtable.games.genesia.state" in list(TopologicalSorter(imports).static_order())
