"""AXLearn from the checkout that the user names, with its dependencies from PyPI."""

import pytest
from support import frameworks

# AXLearn's `core` extra pins builds of JAX and TensorFlow that are not on PyPI. These are the
# nearest releases of the part of it that fuji imports.
REQUIREMENTS = (
    "aqtp==0.9.0",
    "attrs",
    "chex==0.1.91",
    "flax",
    "grain",
    "importlib-resources",
    "jax==0.9.0",
    "nltk",
    "optax==0.2.6",
    "portpicker",
    "prefixed",
    "sentencepiece==0.2.0",
    "seqio==0.0.20",
    "tensorflow==2.19.1",
    "tensorflow-datasets==4.9.9",
    "tensorflow-metadata==1.17.3",
    "tensorflow-text==2.19.0",
    "tokamax",
    "toml",
)


def install():
    """The virtual environment and the source tree, which belongs on PYTHONPATH."""
    source = frameworks.checkout("AXLEARN_CHECKOUT")
    if not source:
        pytest.skip("PyPI's axlearn is too old: set AXLEARN_CHECKOUT to a clone of apple/axlearn")
    return frameworks.environment("axlearn", *REQUIREMENTS), source
