import os
import pickle
import subprocess
import sys

import networkx as nx

SESSION = """
import pickle, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
import argrecon, networkx as nx
graph = pickle.load(sys.stdin.buffer)
large = nx.DiGraph()
large.add_nodes_from(map(str, range(1001)), kind="statement", text="")
shown = [shell.display_formatter.format(g)[0] for g in (graph, graph.copy(), nx.DiGraph([(1, 2)]), large)]
pickle.dump((shown, graph), sys.stdout.buffer)
"""


def test_a_map_draws_itself_and_stays_a_plain_graph(debate, dumps, tmp_path):
    environment = os.environ | {"IPYTHONDIR": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", SESSION], input=pickle.dumps(debate), env=environment)
    (drawn, copied, no_map, large), graph = pickle.loads(output)
    assert drawn["image/svg+xml"] == dumps(debate, "svg")
    assert "image/svg+xml" in copied
    assert no_map.keys() == large.keys() == {"text/plain"}
    assert "too large" in large["text/plain"]
    assert type(graph) is nx.DiGraph
    assert not any("repr" in name for name in vars(graph))
