kind: env
source: aws/aws-ofi-nccl, doc/efa-env-var.md
rows:
  FI_EFA_FORK_SAFE:
    help: >-
      Protects memory that the EFA card is using when the process forks, as data loaders do. It
      matters only before Linux 5.15, and recent versions of the AWS plugin set it themselves. Use
      it in place of RDMAV_FORK_SAFE.
    type: bool
  FI_EFA_USE_DEVICE_RDMA:
    help: >-
      Lets EFA cards read and write remote memory directly, which fast transfers between
      accelerators rely on. It is not needed from libfabric 1.18 with aws-ofi-nccl 1.7. Turn it on
      only for instance types whose EFA has RDMA.
    type: bool
  FI_EFA_USE_HUGE_PAGE:
    help: >-
      Decides whether EFA takes its buffers from huge memory pages, which is slightly faster. Set it
      to 0 when a fork, usually of a data loader, fails with "Cannot allocate memory" because those
      pages have run out.
    type: bool
  FI_LOG_LEVEL:
    help: >-
      Sets how much libfabric writes to the log: warn, trace, info or debug. Raise it to info to see
      which provider and cards were chosen when EFA seems unused, and lower it again, since every
      process prints.
    type: text
    source: apple/axlearn, Trainium launch scripts
  FI_PROVIDER:
    help: >-
      Limits libfabric, the network layer under collectives on AWS, to the named providers, such as
      efa or tcp. Recent plugins choose EFA by themselves. Naming a provider that the node lacks
      leaves libfabric with no network.
    type: text
  OFI_NCCL_MR_CACHE_DISABLE:
    help: >-
      When on, AWS's network plugin registers a buffer with the card every time instead of
      remembering earlier registrations. That avoids trouble with the cache, and can be much slower
      when buffers are registered often.
    type: bool
    source: aws/aws-ofi-nccl, include/nccl_ofi_param.h
  OFI_NCCL_PROTOCOL:
    help: >-
      Chooses how AWS's network plugin moves data: SENDRECV uses matched messages, and RDMA writes
      straight into the peer's memory. RDMA needs an instance type that supports it, and all nodes
      must use the same one.
    type: text
    source: aws/aws-ofi-nccl, include/nccl_ofi_param.h
  RDMAV_FORK_SAFE:
    help: >-
      Turns on the RDMA library's own protection for processes that fork. AWS says not to set it
      with EFA, because it can break jobs on newer kernels. Use FI_EFA_FORK_SAFE there, if anything.
    type: text
