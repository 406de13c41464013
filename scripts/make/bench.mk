# make bench [BENCH='tree predict --runs 3']    the speed benchmark; BENCH=--help lists the rest

.PHONY: bench

bench:
	@scripts/install-deps build
	+@bench/run speed $(BENCH)
