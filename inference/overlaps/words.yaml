# In the name of a table, a schema or a folder. Of two tables with much the same rows, one that has
# such a word is not the one to keep.
stale: >-
  archive archived archives backup backups bak bkp bkup clone copia copie copy deprecated dump dup
  duplicate extract kopie old prev previous sample sauvegarde scratch sicherung snap snapshot
  snapshots staging stg temp tmp
