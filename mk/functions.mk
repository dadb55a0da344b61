# The functions that all .mk files share.

space := $(subst ,, )
comma := ,

# The order-only prerequisites that install NEEDS_<name>, for each name in $1; see mk/setup.mk.
need = $(addprefix $(BUILD)/needs/,$1)

# Validates a choice: the value of the variable named $1, which must be one of the words $2.
choice = $(or $(filter $2,$(if $(word 2,$($1)),,$($1))),$(error $(if $($1),there is no $1=$($1),say which $1=); choose from: $2))
# Contains: 1 if the words $1 include $2, else 0.
is = $(if $(filter $2,$1),1,0)

# ---- Paths that users choose, as data: neither make nor the shell interprets them ----

# $1 as one word of a shell command.
shell_quote = '$(subst ','\'',$1)'

# The path in the variable named $1. It is literal text, except for its first component, where ~,
# ~user, $HOME and a make reference such as $(HOME) are expanded: sh leaves the ~ of PREFIX=~/.local.
MAKE_REFERENCE_PATTERNS := $$(% $${%
get_path_variable = $(call expand_path_root,$1,$(firstword $(subst /,/ ,$(value $1)/)))
expand_path_root  = $(if $(filter $(MAKE_REFERENCE_PATTERNS),$2),$($1),$(call replace_path_root,$(value $1),$(2:/=),$(strip \
                        $(if $(filter ~/ $$HOME/,$2),$(value HOME),$(if $(filter ~%/,$2),$(wildcard $(2:/=)))))))
# The path $1 with its prefix $2 replaced by $3, if $3 is not empty. ^^ anchors the match.
replace_path_root = $(if $3,$(subst ^^$2,$3,^^$1),$1)

# Exporting a variable would expand it.
unexport PREFIX DESTDIR CARD HIGH

# The existing file whose path is $1 apart from the letter case of its name, or nothing. An exact
# match has priority. Only spellings of $1 can match, so the result is safe in a rule.
find_optional_asset = $(call select_asset,$1,$(sort $(wildcard $(dir $1)$(call make_caseless_glob,$(notdir $1)))))
select_asset        = $(call warn_of_ignored_assets,$(firstword $(filter $1,$2) $2),$2)
warn_of_ignored_assets = $1$(foreach path,$(filter-out $1,$2),\
                             $(warning $(path) is ignored, because $1 differs only in letter case))

# The same for each required path in $1. A missing one stays as it is, for make to report.
find_assets = $(foreach path,$1,$(or $(call find_optional_asset,$(path)),$(path)))

make_caseless_glob = $(subst a,[aA],$(subst b,[bB],$(subst c,[cC],$(subst d,[dD],$(subst e,[eE],$(subst \
    f,[fF],$(subst g,[gG],$(subst h,[hH],$(subst i,[iI],$(subst j,[jJ],$(subst k,[kK],$(subst l,[lL],$(subst \
    m,[mM],$(subst n,[nN],$(subst o,[oO],$(subst p,[pP],$(subst q,[qQ],$(subst r,[rR],$(subst s,[sS],$(subst \
    t,[tT],$(subst u,[uU],$(subst v,[vV],$(subst w,[wW],$(subst x,[xX],$(subst y,[yY],$(subst \
    z,[zZ],$1))))))))))))))))))))))))))

# The source files that match the patterns $1, less those with a blank or a shell or make
# metacharacter in their path, such as `bird - Copy.v`. Such a path falls apart into words that are
# no files.
METACHARACTERS := " ' ` $$ ( ) [ ] { } : ; & | < > \# % * ? = ! , ~ $(strip \ )
list_files    = $(foreach pattern,$1,$(or $(MATCHES_$(pattern)),$(eval $(cache_matches))$(MATCHES_$(pattern))))
cache_matches = MATCHES_$(pattern) := $(sort $(wildcard $(filter %$(suffix $(pattern)),\
                    $(call split_at_characters,$(METACHARACTERS),$(wildcard $(pattern))))))
split_at_characters = $(if $1,$(call split_at_characters,$(wordlist 2,99,$1),$(subst $(firstword $1), ,$2)),$2)

# ---- For recipes; see docs/build.md ----

# PARTIAL is renamed to the target on success. DEPFILE may list the files that the
# recipe does not name, as `OUTPUT... : INPUT...`.
PARTIAL = $@.partial
DEPFILE = $@.depfile

# The compiler's options that list the headers there.
C_DEPFILE_FLAGS = -MD -MF $(DEPFILE)

# A command that fails unless the files $1 exist, or adds those in the directories $1 to the outputs.
require_outputs = ls $1 >/dev/null
record_outputs  = find $1 -type f ! -path $(DEPFILE) >>$(DEPFILE)

# A command that fails unless file $1 ends with the hex bytes $2.
require_ending = test "$$(tail -c $(words $2) $1 | od -An -tx1 | xargs)" = '$2' || \
                 { echo '$@: not built: $1 is truncated; is the disk full?' >&2; exit 1; }

# $(call lint_c,NAME,C FILES,COMPILER FLAGS,NEEDS) adds the target lint-NAME to `make lint`.
lint_c = $(eval $(lint_c_rules))
define lint_c_rules
LINTS += lint-$1
lint-$1: $(2:%=$(BUILD)/lint/%.ok)
$(2:%=$(BUILD)/lint/%.ok): $(BUILD)/lint/%.ok: % .clang-tidy | $(call need,lint $4)
	@mkdir -p $$(@D)
	@$$(CC) $3 -Werror -fsyntax-only $$(C_DEPFILE_FLAGS) -MT $$@ $$<
	@clang-tidy --quiet $$< -- $3 -fno-caret-diagnostics
	@touch $$@
endef
