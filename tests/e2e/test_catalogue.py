"""Every built-in recipe, and values that come from the frameworks' own scripts."""

import re
import subprocess

import pytest
from support.plans import check_ids, entries, split_bundle, values
from support.user import ROOT


def all_plans(user):
    for recipe in user.json("list", "recipes"):
        for nodes in recipe["nodes"]:
            choice = ["--hardware", recipe["hardware"], "--recipe", recipe["recipe"]]
            yield [recipe["model"], *choice, "--nodes", nodes]


def test_every_entry_is_explained_and_names_the_line_that_set_it(user):
    count = 0
    for choices in all_plans(user):
        plan = user.json("show", *choices, "--cluster", "slurm-site")
        assert check_ids(plan, "error") == [], choices
        assert plan["devices"] > 0 and plan["scheduler"]
        for entry in [*entries(plan), *plan["parameters"]]:
            count += 1
            assert len(entry["help"] or "") >= 25, entry["name"]
            file, line = entry["source"].split(":")
            source = (ROOT / "profiles" / file).read_text().splitlines()[int(line) - 1]
            assert entry["name"] in source or "default:" in source, entry
    assert count > 1000


@pytest.mark.parametrize("cluster", ["local", "lab"])
def test_every_script_passes_shellcheck(user, tmp_path, cluster):
    user.write("clusters.yaml", "clusters: {lab: {host: x, setup: [source ~/venv/bin/activate]}}")
    scripts = set()
    for choices in all_plans(user):
        files = split_bundle(user.run("show", *choices, "--cluster", cluster, "--script").out)
        scripts.update(text for name, text in files.items() if not name.endswith(".py"))
    paths = [tmp_path / f"{number}.sh" for number in range(len(scripts))]
    for path, text in zip(paths, scripts):
        path.write_text(text)
    result = subprocess.run(["shellcheck", *paths], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[:3000]


@pytest.mark.parametrize(
    "nodes, all_reduce, reduce_scatter, batch",
    [
        (1, 134217728, 67108864, 32),
        (2, 67108864, 67108864, 64),
        (4, 536870912, 67108864, 128),
        (8, 1073741824, 67108864, 256),
        (16, 1073741824, 134217728, 512),
    ],
)
def test_llama2_7b_follows_maxtexts_a3_scripts(user, nodes, all_reduce, reduce_scatter, batch):
    plan = user.json("show", "llama2-7b", "--hardware", "a3", "--nodes", nodes)
    got = values(plan)
    assert got["--xla_gpu_all_reduce_combine_threshold_bytes"] == str(all_reduce)
    assert got["--xla_gpu_reduce_scatter_combine_threshold_bytes"] == str(reduce_scatter)
    assert (got["dcn_data_parallelism"], got["ici_fsdp_parallelism"]) == (str(nodes), "8")
    assert (plan["devices"], plan["global_batch"]) == (8 * nodes, batch)


def test_each_network_has_only_its_own_settings(user):
    a3, a3plus = (values(user.json("show", "llama2-7b", "--hardware", h)) for h in ("a3", "a3plus"))
    assert (a3["NCCL_ALGO"], a3plus["NCCL_ALGO"]) == ("Ring", "Ring,Tree")
    assert a3["NCCL_GPUDIRECTTCPX_TX_BINDINGS"].startswith("eth1:8-21,112-125;eth2:")
    assert not any("FASTRAK" in name for name in a3)
    assert not any("TCPX" in name for name in a3plus)


def test_trainium_gets_no_gpu_setting(user):
    got = values(user.json("show", "fuji", "--hardware", "trn2", "--nodes", 4, "--cluster", "x"))
    assert not [name for name in got if re.match("NCCL_|CUDA_|--xla_gpu|--gpus", name)]
    assert got["NEURON_PJRT_PROCESSES_NUM_DEVICES"] == "64,64,64,64"
    assert got["--mesh_selector"] == "neuron-trn2.48xlarge-64"


def test_gpt3_175b_needs_whole_copies_of_the_model(user):
    choices = ["show", "gpt3", "--hardware", "h100", "--nodes"]
    got = values(user.json(*choices, 192))
    assert (got["--num-layers"], got["--hidden-size"], got["--nnodes"]) == ("96", "12288", "192")
    check = user.json(*choices, 20, status=1)["checks"][0]
    assert (check["id"], "Use 16" in check["fix"]) == ("node-count", True)


def test_the_manuals_example_adds_a_node_type_and_a_model(user):
    page = (ROOT / "docs/profiles.md").read_text()
    examples = re.findall(r"`((?:hardware|models)/\S+\.yaml)`.*?```yaml\n(.*?)```", page, re.S)
    assert len(examples) == 2
    for name, text in examples:
        user.write(f"profiles/{name}", text)
    plan = user.json(
        *re.search(r"^    traindeck (show .*)", page, re.M)[1].split(), "--cluster", "x"
    )
    got = values(plan)
    assert (got["--num-layers"], got["--ffn-hidden-size"], got["--gpus-per-node"]) == (
        "26",
        "8640",
        "4",
    )
    assert (plan["devices"], plan["memory"]["device_gb"]) == (8, 48)
    assert plan["verified"].startswith("not verified")
    assert "l40s" in user.run("show", "llama2-7b", status=2).err
