title: practice
about: A tiny real language model that needs only Python 3. Try traindeck, or test a new cluster
