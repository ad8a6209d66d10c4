/* The user's SSH configuration, as `ssh -G` resolves it. */
#pragma once

#include "core/transport/connection.h"

typedef struct {
    const char *alias, *host, *port, *user;
    const char *known_as; /* the name to look for in known_hosts */
    const char *strict_checking;
    const char *agent;     /* its socket, or NULL for none */
    const char *needs_ssh; /* the option that libssh2 cannot follow, or NULL */
    const char *ssh_line;  /* how the user would log in by hand */
    Strings identity_files, user_known_hosts, global_known_hosts;
    bool identities_only;
    int connect_seconds;
} SshConfig;

/* "ssh", with -F if the destination names a file. */
Strings ssh_command(Arena *arena, const Destination *destination);
const char *ssh_command_line(Arena *arena, const Destination *destination);
/* Blocks. */
bool ssh_config_resolve(Arena *arena, const Destination *destination, SshConfig *config,
                        Error *error);
