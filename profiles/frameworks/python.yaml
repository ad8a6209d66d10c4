title: Python
about: A script that is sent with the job and uses only the standard library
