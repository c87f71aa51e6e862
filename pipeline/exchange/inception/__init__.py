"""Exchange with the INCEpTION annotation platform: layers, import checks, exports, the remote API and suggestions."""
