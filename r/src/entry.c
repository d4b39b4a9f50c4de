// R looks for this name. Calling Rust from it also keeps the linker from dropping the library.
void R_init_repliq_extendr(void *library);

void R_init_repliq(void *library) { R_init_repliq_extendr(library); }
