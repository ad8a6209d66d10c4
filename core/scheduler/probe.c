#include "core/scheduler/probe.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <string.h>

const char probe_script[] = "echo devices $(ls /dev)\n"
                            "command -v sbatch >/dev/null || exit 0\n"
                            "echo scheduler slurm\n"
                            "unset \"${!SINFO_@}\"\n"
                            "nodes=$(sinfo -h -a -N -o '%N %G') && [[ $nodes ]] || exit 0\n"
                            "echo nodes $(cut -d' ' -f1 <<<\"$nodes\" | sort -u | wc -l)\n"
                            "set -f; echo gres $(cut -d' ' -f2 <<<\"$nodes\" | sort -u)\n";

/* From "gpu:h100:8(S:0-1) gpu:a100:4". Empty if any GPUs have no type, as in "gpu:8". */
static const char *gpu_types(Arena *arena, const char *gres)
{
    Strings resources = text_split(arena, gres, " ,"), types = {0};
    EACH (resource, resources) {
        Strings fields = text_split(arena, *resource, ":(");
        if (fields.count < 2 || !text_equal(fields.items[0], "gpu"))
            continue;
        if (fields.items[1][strspn(fields.items[1], "0123456789")] == '\0')
            return "";
        strings_add_once(arena, &types, fields.items[1]);
    }
    return text_join(arena, &types, ", ");
}

Site probe_read(Arena *arena, const char *answer)
{
    const char *devices = text_keyed_line(arena, answer, "devices");
    Site site = {
        .scheduler = text_keyed_line(arena, answer, "scheduler") ? "slurm" : "local",
        .devices = devices ? arena_format(arena, " %s ", devices) : NULL,
        .gres = text_keyed_line(arena, answer, "gres"),
        .nodes = text_keyed_line(arena, answer, "nodes"),
    };
    site.gpu_types = site.gres ? gpu_types(arena, site.gres) : NULL;
    return site;
}

Site probe_this_machine(Arena *arena)
{
    Strings devices = directory_list(arena, "/dev");
    return (Site){.scheduler = "local",
                  .devices = arena_format(arena, " %s ", text_join(arena, &devices, " "))};
}
