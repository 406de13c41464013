# The source archive and the Debian package. Both hold what is committed, and nothing else.

.PHONY: dist deb

RELEASE := decision_tree-$(shell sed -n "s/^default_version = '\(.*\)'/\1/p" decision_tree.control)
PACKAGES := build/packages

dist:
	mkdir -p $(PACKAGES)
	git archive --prefix=$(RELEASE)/ --output=$(PACKAGES)/$(RELEASE).zip HEAD

# In a copy, since the packaging cleans its tree. An unpacked archive is copied as it is.
deb:
	@scripts/install-deps build package
	rm -rf $(PACKAGES)/$(RELEASE)
	mkdir -p $(PACKAGES)/$(RELEASE)
	$(if $(wildcard .git),git archive HEAD,tar -c --exclude=./build .) | tar -x -C $(PACKAGES)/$(RELEASE)
	cd $(PACKAGES)/$(RELEASE) && pg_buildext updatecontrol && \
		env -u MAKEFLAGS -u MAKELEVEL -u PG_CONFIG dpkg-buildpackage --no-sign
	rm -rf $(PACKAGES)/$(RELEASE)
